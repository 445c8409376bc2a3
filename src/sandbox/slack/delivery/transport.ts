export interface Envelope {
  type: 'events_api' | 'interactive' | 'slash_commands';
  payload: Record<string, unknown>;
  retry?: { attempt: number; reason: string };
}

export type Receipt =
  | { kind: 'acked'; body: unknown }
  /** The app was there, and did not acknowledge. */
  | { kind: 'missed'; detail: string }
  /** No app was there, or it went away. */
  | { kind: 'unreachable' };

export interface Transport {
  /** Gives up after `patience` milliseconds of real time. */
  send(envelope: Envelope, patience: number): Promise<Receipt>;
}
