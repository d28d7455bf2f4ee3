import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { whole } from "./format.ts";
import { type Sorting, type SortKey, sortRows } from "./sorting.ts";

const PAGE_ROWS = 100;

export interface Column<Row> {
  title: string;
  key: SortKey<Row>;
  /** The key itself unless given. */
  show?(row: Row): ComponentChildren;
  /** Aligned left, and sorted from A to Z at first. */
  isText?: boolean;
}

interface Props<Row> {
  name: string;
  columns: readonly Column<Row>[];
  /** Already sorted. */
  rows: readonly Row[];
  sorting: Sorting | undefined;
  onSort(sorting: Sorting): void;
  /** The place of the selected row, which is kept in view. */
  selected?: number;
  onSelect(row: Row): void;
}

/** Rows in the order of the column last clicked, with the rest of what a `DataTable` needs to sort them. */
export function useSorted<Row>(unsorted: readonly Row[], columns: readonly Column<Row>[]) {
  const [sorting, onSort] = useState<Sorting>();
  const rows = useMemo(() => {
    const column = columns.find(({ title }) => title === sorting?.by);
    return column && sorting ? sortRows(unsorted, column.key, sorting.descending) : unsorted;
  }, [unsorted, columns, sorting]);
  return { columns, rows, sorting, onSort };
}

/** A table of any length, a page at a time. */
export function DataTable<Row>({ name, columns, rows, sorting, onSort, selected = -1, onSelect }: Props<Row>) {
  const box = useRef<HTMLDivElement>(null);
  const [turned, setTurned] = useState<{ rows: readonly Row[]; selected: number; first: number }>();
  const isTurned = turned?.rows === rows && turned.selected === selected;
  const first = isTurned ? turned.first : Math.max(selected - (selected % PAGE_ROWS), 0);
  const end = Math.min(first + PAGE_ROWS, rows.length);

  // scrollIntoView would also scroll the page, away from the plots.
  useLayoutEffect(() => {
    const [frame, row] = [box.current!, box.current!.querySelector<HTMLElement>("tr.selected")];
    const [top, height] = [row?.offsetTop ?? 0, row?.offsetHeight ?? 0];
    frame.scrollTop = Math.min(Math.max(frame.scrollTop, top + 2 * height - frame.clientHeight), top - 2 * height);
  }, [rows, selected, first]);

  // What a row opens is at the top of the page, also where the page is too narrow to have it beside the table.
  function open(row: Row): void {
    onSelect(row);
    scrollTo(0, 0);
  }

  const turn = (label: string, to: number) => (
    <button
      type="button"
      disabled={to < 0 || to >= rows.length}
      onClick={() => setTurned({ rows, selected, first: to })}
    >
      {label}
    </button>
  );
  return (
    <>
      <div class="rows" ref={box}>
        <table aria-label={name}>
          <thead>
            <tr>
              {columns.map(({ title, isText }) => {
                const current = sorting?.by === title ? sorting : undefined;
                const descending = current ? !current.descending : !isText;
                const order = current && (current.descending ? "descending" : "ascending");
                return (
                  <th key={title} class={isText ? "text" : ""} aria-sort={order}>
                    <button type="button" onClick={() => onSort({ by: title, descending })}>
                      {title}
                    </button>
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {rows.slice(first, end).map((row, i) => (
              <tr
                key={i}
                class={first + i === selected ? "selected" : ""}
                tabIndex={0}
                onClick={() => open(row)}
                onKeyDown={({ key }) => key === "Enter" && open(row)}
              >
                {columns.map(({ title, key, show = key, isText }) => (
                  <td key={title} class={isText ? "text" : ""} title={isText ? String(key(row) ?? "") : undefined}>
                    {show(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > PAGE_ROWS && (
        <div class="pager">
          {turn("Previous page", first - PAGE_ROWS)}
          <span class="quiet">
            {whole(first + 1)} to {whole(end)} of {whole(rows.length)}
          </span>
          {turn("Next page", first + PAGE_ROWS)}
        </div>
      )}
    </>
  );
}
