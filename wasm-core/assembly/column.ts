import { take } from "./arena";

/** A bare pointer that indexes as an array does, with no header and no bounds check. */
@final @unmanaged
export class Column<T> {
  @inline static take<T>(count: i32): Column<T> {
    return changetype<Column<T>>(take(count, sizeof<T>()));
  }

  @inline static zeroed<T>(count: i32): Column<T> {
    const start = take(count, sizeof<T>());
    memory.fill(start, 0, usize(count) << alignof<T>());
    return changetype<Column<T>>(start);
  }

  @inline @operator("[]") get(index: i32): T {
    return load<T>(this.address(index));
  }

  @inline @operator("[]=") set(index: i32, value: T): void {
    store<T>(this.address(index), value);
  }

  @inline address(index: i32): usize {
    return changetype<usize>(this) + (usize(index) << alignof<T>());
  }

  /** The column that starts at `index`. */
  @inline from(index: i32): Column<T> {
    return changetype<Column<T>>(this.address(index));
  }

  /** The 16 bytes that start at `index`. */
  @inline lanes(index: i32): v128 {
    return v128.load(this.address(index));
  }

  @inline setLanes(index: i32, value: v128): void {
    v128.store(this.address(index), value);
  }
}
