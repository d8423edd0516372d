export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

type Child = Html | string | number | Child[];

function escaped(child: Child): string {
  if (Array.isArray(child)) {
    return child.map(escaped).join("");
  }
  if (child instanceof Html) {
    return child.markup;
  }
  return String(child).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The JSX factory. Whatever is not markup already is escaped. */
export function h(tag: string, props: Record<string, string> | null, ...children: Child[]): Html {
  const attributes = Object.entries(props ?? {}).map(([key, text]) => ` ${key}="${escaped(text)}"`);
  return new Html(`<${tag}${attributes.join("")}>${escaped(children)}</${tag}>`);
}

export namespace h.JSX {
  export type Element = Html;
  export type IntrinsicElements = Record<string, Record<string, unknown>>;
}
