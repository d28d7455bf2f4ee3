import { invalid } from "../../services/domain/error.ts";
import { LIMITS } from "../../services/domain/limits.ts";
import type { RejectRule } from "../../services/domain/sources.ts";
import { findColumn } from "../../services/domain/table.ts";
import { type NamedRow, namedRows } from "./table/named-rows.ts";
import { readTable } from "./table/read-table.ts";

const SPELLINGS = {
  beam: ["pointing"],
  start_time_s: ["starttime"],
  stop_time_s: ["stoptime"],
  start_mjd: [],
  stop_mjd: [],
  start_dm: [],
  stop_dm: [],
  period_s: ["period"],
  period_error_s: [],
};

function readRule(row: NamedRow<keyof typeof SPELLINGS>): RejectRule {
  function range(name: "time_s" | "mjd" | "dm") {
    const ends = [row.number(`start_${name}`), row.number(`stop_${name}`)];
    if (ends[0]! > ends[1]!) throw row.error(`stop_${name} is less than start_${name}`);
    return ends;
  }
  const [[startTimeS, stopTimeS], [startMjd, stopMjd], [startDm, stopDm]] = [
    range("time_s"),
    range("mjd"),
    range("dm"),
  ];
  const conditions = {
    startTimeS,
    stopTimeS,
    startMjd,
    stopMjd,
    startDm,
    stopDm,
    periodS: row.number("period_s", 1e-9, 1e9),
  };
  if (Object.values(conditions).every((value) => value === undefined)) {
    throw row.error("the row gives no time, DM or period, so it would reject everything");
  }
  return { beam: row.text("beam"), ...conditions, periodErrorS: row.number("period_error_s", 0, 1e9) };
}

/** Reads the table of `--reject`: the times, DMs and periods of interference that a site knows. */
export async function readRejectList(path: string): Promise<RejectRule[]> {
  const file = await readTable(path, { texts: ["pointing"] });
  const { rows, others } = namedRows(file, SPELLINGS);
  // Remarks are welcome, but without a misspelt condition a rule would reject more than was meant.
  const holdsNumbers = (name: string) => findColumn(file, name)!.numbers.some((value) => !Number.isNaN(value));
  const unknown = others.find((name) => /^(start|stop|beam|period)/i.test(name) || holdsNumbers(name));
  if (unknown) throw invalid(`${path}: unknown column "${unknown}". There are: ${Object.keys(SPELLINGS).join(", ")}.`);
  if (rows.length > LIMITS.rejectRules)
    throw invalid(`${path}: over the limit of ${LIMITS.rejectRules} rows to reject`);
  return rows.map(readRule);
}
