export interface Executor {
  execute(sql: string, values?: (string | number)[]): Promise<{ affectedRows: number }>;
}

export class SavedSearches {
  private readonly db: Executor;

  constructor(db: Executor) {
    this.db = db;
  }

  /** Returns false if the user has no search with that title. */
  async forget(userId: number, title: string): Promise<boolean> {
    const outcome = await this.db.execute(
      "DELETE FROM saved_searches WHERE user_id = ? AND title = ?",
      [userId, title],
    );
    return outcome.affectedRows > 0;
  }
}
