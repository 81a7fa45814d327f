import type { StageProgress } from './options.js';

/** Before this much is done the pace says more about start-up than about the bake. */
const SHARE_BEFORE_ESTIMATE = 0.03;

export const secondsSince = (start: number): number => (performance.now() - start) / 1000;

/** A stage's expected cost: only the ratios between stages matter. */
export interface StageCost {
  name: string;
  cost: number;
}

/** Adds the stages' progress into one share that never falls, and extrapolates the time left from it. */
export class Progress {
  private readonly start = performance.now();
  private readonly shareByStage = new Map<string, number>();

  constructor(
    private readonly stages: StageCost[],
    private readonly listener?: (progress: StageProgress) => void,
  ) {}

  advance(stage: string, by: number): void {
    this.reach(stage, (this.shareByStage.get(stage) ?? 0) + by);
  }

  reach(stage: string, stageShare: number): void {
    this.shareByStage.set(stage, Math.min(1, Math.max(stageShare, this.shareByStage.get(stage) ?? 0)));
    let done = 0;
    let total = 0;
    // Where stages overlap the costliest is named, so that the label holds still.
    let shown = { name: stage, cost: 0 };
    for (const { name, cost } of this.stages) {
      const share = this.shareByStage.get(name);
      done += cost * (share ?? 0);
      total += cost;
      if (share !== undefined && share < 1 && cost > shown.cost) shown = { name, cost };
    }
    const share = done / total;
    const seconds = secondsSince(this.start);
    const remainingSeconds = share < SHARE_BEFORE_ESTIMATE ? undefined : (seconds * (1 - share)) / share;
    this.listener?.({ stage: shown.name, share, remainingSeconds });
  }
}
