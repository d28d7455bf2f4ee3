import fc from "fast-check";
import { expect, test } from "vitest";
import { createSlicer } from "../../../gateway/streams/slicer.ts";
import { owns } from "../../../gateway/streams/slices.ts";
import { createEvents } from "../../../services/domain/beam.ts";

const eventsAt = (times) => ({ ...createEvents(times.length), timeS: Float64Array.from(times) });
const tenths = (min, max) => fc.integer({ min, max }).map((n) => n / 10);

test("however events come, one slice owns each, and has all that is within its margin", () => {
  const property = (times, sliceS, marginS, stepS) => {
    const [slicer, cuts] = [createSlicer("run", sliceS, marginS), []];
    for (let step = -Math.ceil(6 / stepS); step * stepS < 31; step++) {
      const now = times.filter((timeS) => timeS >= step * stepS && timeS < (step + 1) * stepS);
      cuts.push(...slicer.add(eventsAt(now), (step + 1) * stepS));
    }
    cuts.push(...slicer.end());
    expect(cuts.map(({ slice }) => [slice.index, slice.last])).toEqual(cuts.map((_, i) => [i, i === cuts.length - 1]));
    for (const timeS of times) expect(cuts.filter(({ slice }) => owns(slice, timeS))).toHaveLength(1);
    for (const { events, slice } of cuts) {
      const { startS = -Infinity, stopS = Infinity } = slice;
      const near = times.filter((timeS) => timeS >= startS - marginS && timeS < stopS + marginS);
      expect(events.timeS.toSorted()).toEqual(Float64Array.from(near).sort());
    }
  };
  fc.assert(fc.property(fc.array(tenths(-50, 300)), tenths(3, 70), tenths(1, 90), tenths(3, 70), property), {
    seed: 1,
  });
});

test("a time that would make endless slices is refused at once, and the beam can still end", () => {
  const slicer = createSlicer("run", 2, 5);
  expect(() => [...slicer.add(eventsAt([0]), 1e12)]).toThrow(/limit of 50000 slices/);
  expect([...slicer.add(eventsAt([1, 1e12]), 2)]).toEqual([]);
  expect([...slicer.end()].map(({ events, slice }) => [[...events.timeS], slice.last])).toEqual([[[1, 1e12], true]]);
});
