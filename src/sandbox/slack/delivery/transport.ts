export interface Envelope {
  type: 'events_api' | 'interactive' | 'slash_commands';
  payload: Record<string, unknown>;
  retry?: { attempt: number; reason: string };
}

export type DeliveryResult =
  | { kind: 'acked'; body: unknown }
  /** The app was there, and did not acknowledge. */
  | { kind: 'missed'; detail: string }
  /** No app was there, or it went away. */
  | { kind: 'unreachable' };

export interface Transport {
  /** Gives up after `timeoutMs` milliseconds of real time. */
  send(envelope: Envelope, timeoutMs: number): Promise<DeliveryResult>;
}
