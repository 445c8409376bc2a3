/**
 * The flags that leave Chromium no network. Answering its requests is not enough: WebSockets, preconnects and WebRTC
 * open connections that are no request.
 */
export const SEAL = [
  // This covers IP addresses too.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  // The same, for the headless shell.
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  // Without it, Chromium does not show its command line.
  '--enable-automation',
];

/** The flags of the seal that a command line lacks, or gives another value anywhere. */
export function missingFromSeal(commandLine: string[]): string[] {
  const flags = commandLine.map((argument) => argument.replace(/^-+/, '--'));
  return SEAL.filter((wanted) => {
    const given = flags.filter((flag) => nameOf(flag) === nameOf(wanted));
    return given.length === 0 || given.some((flag) => flag !== wanted);
  });
}

export function lacksSandbox(commandLine: string[]): boolean {
  return commandLine.some((argument) => /^-+no-sandbox(?:=|$)/.test(argument));
}

function nameOf(flag: string): string {
  return flag.replace(/=.*/s, '');
}
