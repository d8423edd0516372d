id: typescript-dropped-rethrow
language: [typescript, javascript]
defect: swallowed-error
explanation: The `catch` cleans up and does not throw again, so the caller takes a failure for a success.
narrow: true
shapes: [addition, commit]
mentions: [catch (, throw e]
rule:
  kind: catch_clause
  all:
    - has: {field: parameter, pattern: $ERROR, not: {precedes: {kind: type_annotation}}}
    - has:
        field: body
        pattern: $HANDLING
        has: {nthChild: {position: 1, reverse: true}, all: [{pattern: $THROW}, {pattern: throw $ERROR}]}
    - inside: {has: {field: body, pattern: $TRIED}}
let:
  cleanup: "{{ HANDLING | unwrap | upto(THROW) | trim }}"
where:
  - cleanup is matching('(?i)\\b(rollback|close|destroy|abort|unlink|rm|remove|delete|release|clean|dispose|cancel|restore|discard)')
  # Nothing else reports the failure, and no comment speaks of it.
  - cleanup is not naming(ERROR) and cleanup is not matching('(?i)//|/\\*|throw|return|reject|log|warn|error|fail')
  # Else tsc would see a path with no return value, or a variable that is never set.
  - path is not matching('tsx?$') or TRIED is not matching('\\breturn\\b|(?m:^\\s*[\\w$]+ = )')
bug: |
  catch {
      {{ cleanup | here }}
  }
examples:
  match:
    - |
      async function transfer(db: Database, from: string, to: string) {
        await db.begin();
        try {
          await db.move(from, to);
          await db.commit();
        } catch (error) {
          await db.rollback();
          throw error;
        }
      }
  skip:
    - |
      async function transfer(db: Database) {
        try {
          await db.commit();
        } catch (error) {
          db.close(error);
          throw error;
        }
      }
    - |
      async function total(db: Database): Promise<number> {
        try {
          return await db.sum();
        } catch (error) {
          db.close();
          throw error;
        }
      }
