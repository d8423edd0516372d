import { Refusal } from "./errors.js";

const DAY_MS = 86_400_000;

export interface Loan {
  number: string;
  memberId: string;
  title: string;
  /** In milliseconds since the epoch, like all times here. */
  due: number;
  renewals: number;
  closed: boolean;
}

export interface Member {
  name: string;
  email: string;
  disabled: boolean;
  concession: boolean;
  supporter: boolean;
}

export function renew(loan: Loan, at: number): Loan {
  if (loan.closed) {
    throw new Refusal(409, "This loan is over");
  }
  const count = loan.renewals + 1;
  if (count > 3) {
    throw new Refusal(409, "A loan can be renewed three times");
  }
  const start = Math.max(loan.due, at);
  const deadline = start + 7 * DAY_MS;
  return { ...loan, due: deadline, renewals: count };
}

/** How many more tools someone may take home. */
export function allowance(borrower: Member, loans: Loan[]): number {
  if (borrower.disabled) {
    throw new Refusal(403, "This membership is suspended");
  }
  const limit = borrower.supporter ? 6 : 3;
  const active = loans.filter((loan) => !loan.closed);
  const remaining = limit - active.length;
  return Math.max(remaining, 0);
}

/** In cents, for each day begun. */
export function lateFee(loan: Loan, borrower: Member, at: number): number {
  const elapsed = Math.max(at - loan.due, 0);
  const count = Math.ceil(elapsed / DAY_MS);
  const price = borrower.concession ? 20 : 50;
  const total = count * price;
  return Math.min(total, 1500);
}

export function reminder(members: Map<string, Member>, loan: Loan) {
  const deadline = new Date(loan.due).toISOString().slice(0, 10);
  const message = `${loan.title} is due back on ${deadline}.`;
  const user = members.get(loan.memberId);
  if (!user) {
    throw new Error(`Loan ${loan.number} has no borrower`);
  }
  const address = user.email.toLowerCase();
  return { to: address, text: message };
}

/** Reads what is printed on a ticket, such as "2026-0042". */
export function parseLoanNumber(printed: string) {
  const cleaned = printed.trim().replace(/\s+/g, "-");
  const found = /^(\d{4})-(\d{4,})$/.exec(cleaned);
  if (found === null) {
    return undefined;
  }
  const values = found.slice(1).map(Number);
  return { year: values[0], serial: values[1] };
}

/** What falls due soon: within three days, unless the caller looks further ahead. */
export function dueSoon(loans: Loan[], at: number, options?: { days?: number }): Loan[] {
  const duration = (options?.days ?? 3) * DAY_MS;
  const deadline = at + duration;
  const selected = loans.filter((loan) => !loan.closed && loan.due <= deadline);
  return selected.sort((a, b) => a.due - b.due);
}

export function describeLoan(loans: Loan[], number: string, at: number): string {
  const record = loans.find((loan) => loan.number === number);
  if (record === undefined) {
    return "We have no such loan.";
  }
  const remaining = Math.ceil((record.due - at) / DAY_MS);
  const status = remaining < 0 ? `${-remaining} days late` : `due in ${remaining} days`;
  return `${record.title}: ${status}`;
}
