import { medianUsage, table, whole } from './figures.js';
import type { Usage } from './processes.js';

/** Progress goes to standard error, so that standard output is the tables alone. */
export const say = (line: string) => console.error(`${new Date().toTimeString().slice(0, 8)} ${line}`);

export class Report {
  private readonly targets: string[][] = [];
  private readonly runs: string[][] = [];

  /** `share` is 1 or more where the target is reached. A tenth less is within the noise. */
  target(what: string, target: string, measured: string, share: number) {
    this.targets.push([what, target, measured, share >= 1 ? 'yes' : share >= 0.9 ? 'within a tenth' : '**no**']);
    say(`${what}: ${measured}`);
  }

  skip(what: string, why: string) {
    this.targets.push([what, '', `skipped: ${why}`, '']);
  }

  /** Notes the runs of one kind, and gives their median. */
  median(workload: string, monitor: string, usages: Usage[]) {
    const usage = medianUsage(usages);
    const walls = usages.map(({ wall }) => wall);
    const range = `${Math.min(...walls).toFixed(1)}–${Math.max(...walls).toFixed(1)}`;
    const { wall, cpu, peak, stolen } = usage;
    const row = [workload, monitor, `${wall.toFixed(1)} (${range})`, cpu.toFixed(1), whole(peak), stolen.toFixed(1)];
    this.runs.push(row);
    say(row.join(', '));
    return usage;
  }

  toString() {
    return [
      table(['Workload', 'Target', 'Measured', 'Reached'], this.targets),
      table(['Workload', 'Monitor', 'Wall, s (range)', 'CPU, s', 'Peak, MB', 'Stolen, s'], this.runs),
    ].join('\n\n');
  }
}
