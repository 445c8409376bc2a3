import { customType } from 'drizzle-orm/pg-core';
import type { Instant } from '../core/time.js';

export const instant = customType<{ data: Instant; driverData: string }>({
  dataType: () => 'timestamp with time zone',
  toDriver: (time) => new Date(time).toISOString(),
  fromDriver: (text) => new Date(text).getTime(),
});

export const bytes = customType<{ data: Uint8Array; driverData: Uint8Array }>({ dataType: () => 'bytea' });
