export interface Day {
  date: string;
  lent: number;
  returned: number;
}

/** How many tools were out at the end of each day. */
export function toolsOut(days: Day[]): number[] {
  const results: number[] = [];
  let total = 0;
  for (let index = 0; index < days.length; index++) {
    total += days[index].lent - days[index].returned;
    results.push(total);
  }
  return results;
}

/** The most days in a row on which something was lent. */
export function longestStreak(days: Day[]): number {
  let result = 0;
  let start = 0;
  for (let index = 0; index < days.length; index++) {
    const record = days[index];
    if (record.lent === 0) {
      start = index + 1;
    }
    result = Math.max(result, index + 1 - start);
  }
  return result;
}

/** The dates of the last few days with returns, most recent first. */
export function recentReturns(days: Day[], most: number): string[] {
  const found: string[] = [];
  for (let index = days.length - 1; index >= 0; index--) {
    const entry = days[index];
    if (entry.returned > 0 && found.length < most) {
      found.push(entry.date);
    }
  }
  return found;
}

/** The busiest day's loans, as a multiple of the daily mean. */
export function peakRatio(days: Day[]): number {
  const values = days.map((day) => day.lent).sort((a, b) => a - b);
  const total = values.reduce((sum, lent) => sum + lent, 0);
  if (total === 0) {
    return 0;
  }
  const peakCount = values[values.length - 1];
  return (peakCount * values.length) / total;
}

/** Loans by month, from days whose dates look like 2026-03-14. */
export function monthlyLoans(days: Day[]): Record<string, number> {
  const result: Record<string, number> = {};
  for (let index = 0; index < days.length; index += 1) {
    const key = days[index].date.slice(0, 7);
    const previous = result[key] ?? 0;
    result[key] = previous + days[index].lent;
  }
  return result;
}
