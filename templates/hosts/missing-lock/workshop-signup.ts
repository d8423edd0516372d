export interface Workshop {
  capacity: number;
  attendees: string[];
}

export interface Workshops {
  load(id: string): Promise<Workshop>;
  save(id: string, workshop: Workshop): Promise<void>;
}

type Lock = { lock(): Promise<void>; unlock(): void };

export async function signUp(rosterLock: Lock, workshops: Workshops, id: string, member: string) {
  await rosterLock.lock();
  try {
    const existing = await workshops.load(id);
    if (existing.attendees.includes(member)) {
      return "attending";
    }
    if (existing.attendees.length >= existing.capacity) {
      return "full";
    }
    await workshops.save(id, { ...existing, attendees: [...existing.attendees, member] });
    return "attending";
  } finally {
    rosterLock.unlock();
  }
}
