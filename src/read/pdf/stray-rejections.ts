import { setImmediate } from 'node:timers/promises';

let readers = 0;

/**
 * pdf.js fetches pages ahead and never awaits some of them, so a damaged file leaves a rejection that would end the
 * process. While a PDF is being read, those are let go; the reading itself meets the same fault and reports it.
 */
export async function despiteStrayRejections<T>(work: () => Promise<T>): Promise<T> {
  if (readers++ === 0) process.on('unhandledRejection', passOverPdfFaults);
  try {
    return await work();
  } finally {
    // Node reports them only after the present turn.
    await setImmediate();
    if (--readers === 0) process.off('unhandledRejection', passOverPdfFaults);
  }
}

function passOverPdfFaults(reason: unknown): void {
  const isFromPdfJs = reason instanceof Error && reason.stack?.includes('pdfjs') === true;
  // With no other listener, any other rejection ends the process as it would have.
  if (!isFromPdfJs && process.listenerCount('unhandledRejection') === 1) throw reason;
}
