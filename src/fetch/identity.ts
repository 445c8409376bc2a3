import { createRequire } from 'node:module';
import { z } from 'zod';

const { version } = z.object({ version: z.string() }).parse(createRequire(import.meta.url)('smallprint/package.json'));

/** The name by which a robots.txt addresses us. */
export const PRODUCT_TOKEN = 'Smallprint';
export const USER_AGENT = `${PRODUCT_TOKEN}/${version}`;
