// All memory is one stack. The binding releases what a job took when the job ends.

// A SIMD load may start at the last element of a block.
const SLACK: u64 = 64;

let top: usize = (__heap_base + 63) & ~63;

/** Lets the host cancel the job, by throwing. Call it every few milliseconds of work. */
@external("host", "checkpoint")
export declare function checkpoint(): void;

@external("host", "outOfMemory")
declare function outOfMemory(): void;

/** Takes `count` items of `size` bytes, aligned to 64 and not cleared. */
export function take(count: u32, size: u32): usize {
  const start = top;
  const end = (u64(start) + u64(count) * u64(size) + SLACK + 63) & ~63;
  if (end >= u64(0xffff0000)) outOfMemory();
  const missing = i32(end >> 16) + 1 - memory.size();
  // Growing is slow, so take half as much again where there is room.
  if (missing > 0 && memory.grow(max(missing, memory.size() >> 1)) < 0 && memory.grow(missing) < 0) outOfMemory();
  top = usize(end);
  return start;
}

export function mark(): usize {
  return top;
}

/** Frees all that was taken since `mark` returned `position`. */
export function release(position: usize): void {
  top = position;
}
