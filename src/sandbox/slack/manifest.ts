import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { z } from 'zod';

/** The parts of an app manifest that decide what the app may do and is told. */
const manifestSchema = z.object({
  features: z.object({
    bot_user: z.object({ display_name: z.string() }),
    app_home: z.object({ home_tab_enabled: z.boolean().optional() }).optional(),
    slash_commands: z.array(z.object({ command: z.string(), usage_hint: z.string().optional() })).default([]),
  }),
  oauth_config: z.object({ scopes: z.object({ bot: z.array(z.string()) }) }),
  settings: z.object({
    interactivity: z.object({ is_enabled: z.boolean() }).optional(),
    event_subscriptions: z.object({ bot_events: z.array(z.string()) }).optional(),
  }),
});
export type Manifest = z.infer<typeof manifestSchema>;

const OWN_MANIFEST = join(createRequire(import.meta.url).resolve('smallprint/package.json'), '../manifest.json');

export function readManifest(given: unknown = JSON.parse(readFileSync(OWN_MANIFEST, 'utf8'))): Manifest {
  return manifestSchema.parse(given);
}
