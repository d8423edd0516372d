export interface Scan {
  depot: string;
  scanned_at: string;
}

export interface Reader {
  select<Row>(sql: string, bindings?: string[]): Row[];
}

/** One line for each depot that a parcel has passed, for the public tracking page. */
export function describeJourney(reader: Reader, trackingNumber: string): string[] {
  const scans = reader.select<Scan>(
    "SELECT depot, scanned_at FROM scans WHERE parcel = ? ORDER BY scanned_at",
    [trackingNumber],
  );
  if (scans.length === 0) {
    return ["We have not received this parcel yet."];
  }
  return scans.map((scan) => `${scan.scanned_at}: ${scan.depot}`);
}
