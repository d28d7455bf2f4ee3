import { expect, test } from "vitest";
import { DUPLICATE, matchTruth, UNMATCHED } from "../../../services/domain/match-truth.ts";

test("each pulse takes one candidate, the one nearest to its own S/N", () => {
  const truth = [10, 20].map((timeS) => ({ timeS, dm: 50, snr: 9, timeTolS: 0.01, dmTol: 2 }));
  const candidates = { timeS: [20, 10.005, 10, 10, 15], dm: [51, 50, 50, 60, 50], snr: [8, 30, 9, 9, 9] };
  expect([...matchTruth(truth, candidates)]).toEqual([1, DUPLICATE, 0, UNMATCHED, UNMATCHED]);
});
