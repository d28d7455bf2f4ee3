import type { Entry } from "../run.ts";

/** As typed, so that an empty field sets no limit. */
export const NO_FILTER = { verdict: "", label: "", text: "", leastSnr: "", leastDm: "", mostDm: "" };
export type Filter = typeof NO_FILTER;

export const UNLABELLED = "unlabelled";

export function passes(filter: Filter, entry: Entry, label = UNLABELLED): boolean {
  const { verdict, text, leastSnr, leastDm, mostDm } = filter;
  return (
    (!verdict || entry.accepted === (verdict === "accepted")) &&
    (!filter.label || filter.label === label) &&
    (!leastSnr || entry.snr >= Number(leastSnr)) &&
    (!leastDm || entry.dm >= Number(leastDm)) &&
    (!mostDm || entry.dm <= Number(mostDm)) &&
    (!text || `${entry.id} ${entry.source} ${entry.reason}`.toLowerCase().includes(text.trim().toLowerCase()))
  );
}

interface FieldProps {
  title: string;
  value: string | undefined;
  onChange(value: string): void;
}

/** A list to choose from. With `all`, it starts with that entry, which chooses nothing. */
export function Choice({
  title,
  value = "",
  onChange,
  options,
  all,
}: FieldProps & { options: string[]; all?: string }) {
  return (
    <label>
      {title}
      <select
        value={value}
        onChange={({ currentTarget }) => {
          // The keys go back to stepping and labelling.
          currentTarget.blur();
          onChange(currentTarget.value);
        }}
      >
        {all && <option value="">{all}</option>}
        {options.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Field({ title, value, onChange, hint }: FieldProps & { hint?: string }) {
  return (
    <label>
      {title}
      <input
        {...(hint ? { type: "text", placeholder: hint } : { type: "number", step: "any" })}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
      />
    </label>
  );
}
