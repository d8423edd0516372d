import type { Tool } from "./catalogue.js";
import { h, type Html } from "./html.js";
import type { Loan } from "./loans.js";

export function toolCard(tool: Tool, available: boolean): Html {
  const price = (tool.deposit / 100).toFixed(2);
  const statusText = available ? "On the shelf" : "Out on loan";
  const targetUrl = `/tools/${tool.id}`;
  return (
    <article>
      <a href={targetUrl}>{tool.title}</a>
      <p>{`${statusText}, deposit ${price}`}</p>
    </article>
  );
}

export function loanList(loans: Loan[], newestFirst: boolean): Html {
  const entries = loans.toSorted((a, b) => a.number.localeCompare(b.number));
  const rows = newestFirst ? entries.toReversed() : entries;
  const items = rows.map((loan) => <li>{loan.title}</li>);
  return <ol>{items}</ol>;
}

export function banner(visitor?: { name: string }): Html {
  const name = visitor?.name ?? "neighbour";
  const messageText = `Hello, ${name}`;
  const targetUrl = new URL("https://toolshed.internal/hours");
  return (
    <header>
      <h1>{messageText}</h1>
      <a href={targetUrl.pathname}>Opening hours</a>
    </header>
  );
}
