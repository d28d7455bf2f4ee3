import { SaxesParser } from "saxes";
import { invalid } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";

export interface Element {
  name: string;
  attributes: Record<string, string>;
  line: number;
  text: string;
  children: Element[];
}

/** Parses a document, and returns an element that holds its root. It expands no entity that a document declares. */
export function parseXml(label: string, text: string): Element {
  const parser = new SaxesParser({ fileName: label, xmlns: false } as const);
  const open: Element[] = [{ name: "", attributes: {}, line: 1, text: "", children: [] }];
  parser.on("error", ({ message }) => {
    throw invalid(`${message} It is cut off, or not XML.`);
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (open.length > LIMITS.xmlDepth) throw invalid(`${label}:${parser.line}: nested deeper than ${LIMITS.xmlDepth}`);
    const element = { name, attributes, line: parser.line, text: "", children: [] };
    open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on("text", (part) => {
    open.at(-1)!.text += part;
  });
  parser.on("closetag", () => void open.pop());
  parser.write(text).close();
  return open[0]!;
}

/** The first element at a path of names below `element`. */
export function find(element: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((parent, name) => parent?.children.find((child) => child.name === name), element);
}
