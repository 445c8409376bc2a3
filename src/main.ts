#!/usr/bin/env node
import { runProgram } from './cli/program.js';

// A reader that has seen enough, such as `head`, is no reason to stop half-way through the work.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

process.exitCode = await runProgram(process.argv.slice(2), {
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  isTTY: process.stdout.isTTY,
});
