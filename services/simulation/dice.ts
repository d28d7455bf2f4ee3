import { createRandom } from "../domain/random.ts";

export interface Dice {
  uniform(low: number, high: number): number;
  /** Uniform in the logarithm. */
  scale(low: number, high: number): number;
  /** From `low` to `high`, both included. */
  whole(low: number, high: number): number;
  normal(): number;
  chance(probability: number): boolean;
  /** One of some values, each given after its weight. */
  pick<T>(...choices: (readonly [number, T])[]): T;
  /** Uniform in the logarithm, within one of some ranges, each given after its weight. */
  mixture(...ranges: (readonly [number, number, number])[]): number;
}

export function createDice(seed: number, stream: number): Dice {
  const random = createRandom(seed, stream);
  const dice: Dice = {
    uniform: (low, high) => low + (high - low) * random(),
    scale: (low, high) => low * (high / low) ** random(),
    whole: (low, high) => low + Math.floor((high - low + 1) * random()),
    normal: () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()),
    chance: (probability) => random() < probability,
    pick(...choices) {
      let left = random() * choices.reduce((sum, [weight]) => sum + weight, 0);
      for (const [weight, value] of choices) {
        left -= weight;
        if (left < 0) return value;
      }
      return choices.at(-1)![1];
    },
    mixture(...ranges) {
      const [, low, high] = dice.pick(...ranges.map((range) => [range[0], range] as const));
      return dice.scale(low, high);
    },
  };
  return dice;
}
