import type { Observation } from "../domain/beam.ts";
import { invalid } from "../domain/error.ts";
import type { RejectRule } from "../domain/sources.ts";
import type { Clock } from "./clock.ts";
import type { Draft, Scene } from "./scene.ts";
import { isInPhase, isSecure, proven, timePulses } from "./time-group.ts";

const PERIOD_SHARE = 1e-3;

const within = (value: number, start = -Infinity, stop = Infinity) => value >= start && value <= stop;

/** The reject list, as it bears on one beam. */
export function applyRules(all: RejectRule[], beam: string, { pointing }: Observation, clock: Clock | undefined) {
  const rules = all.filter((rule) => rule.beam === undefined || rule.beam === beam || rule.beam === pointing);
  if (!clock && rules.some((rule) => (rule.startMjd ?? rule.stopMjd) !== undefined)) {
    throw invalid(
      `${beam}: the reject list gives MJDs, but this beam's MJD is unknown. Give it in the table of beams.`,
    );
  }
  const covers = (rule: RejectRule, timeS: number, dm: number) =>
    within(timeS, rule.startTimeS, rule.stopTimeS) &&
    within(dm, rule.startDm, rule.stopDm) &&
    (!clock || within(clock.mjdAt(timeS, dm), rule.startMjd, rule.stopMjd));
  const plain = rules.filter((rule) => rule.periodS === undefined);

  return {
    isBarred: (timeS: number, dm: number) => plain.length > 0 && plain.some((rule) => covers(rule, timeS, dm)),

    /** The pulses of a source that keep to a listed period. */
    barredByPeriod(scene: Scene, source: Draft) {
      return rules.flatMap((rule) => {
        const { periodS } = rule;
        if (periodS === undefined) return [];
        const errorS = rule.periodErrorS ?? PERIOD_SHARE * periodS;
        // A source's own period decides, since a pulsar also fits every whole fraction of it.
        const ephemeris = isSecure(source.ephemeris)
          ? source.ephemeris
          : proven(timePulses(scene, source, { periodS, errorS }));
        if (!ephemeris || Math.abs(ephemeris.periodS - periodS) > errorS + 3 * ephemeris.periodErrorS) return [];
        return source.pulses.filter(
          (pulse) => covers(rule, pulse.timeS, pulse.dm) && isInPhase(scene, source, ephemeris, pulse),
        );
      });
    },
  };
}
