id: typescript-outside-transaction
language: [typescript, javascript]
defect: missing-argument
explanation: One write is made outside the transaction, so it stays when a later step fails and the rest is rolled back.
narrow: true
quiet: true
omission: true
mentions: ["{ transaction }|  transaction,", ".create(|.save(|.destroy(|.update("]
rule:
  kind: shorthand_property_identifier
  regex: ^transaction$
  inside:
    kind: object
    pattern: $OPTIONS
    inside:
      kind: arguments
      pattern: $ARGUMENTS
      inside: {has: {field: function, regex: '\.(create|save|destroy|update)$'}}
where:
  # Another step of the transaction follows. None before it has locked or made a row, for which this write would wait.
  - below is matching('(?s)await .*\\btransaction\\b') and function is not matching('(?i)\\block\\b')
  - above is not matching('\\.(create|save|destroy|update|findOrCreate)\\w*\\((?s:.*)\\btransaction\\b')
bug:
  ARGUMENTS: "{{ ARGUMENTS | remove(MATCH if ',' in OPTIONS | sub(',\\\\s*\\\\}$', '') else OPTIONS) | sub('^\\\\(\\\\s+\\\\)$', '()') }}"
examples:
  match:
    - |
      async function close(account: Account, transaction: Transaction) {
        await account.update({ closed: true }, { transaction });
        await Audit.create({ action: "close" }, { transaction });
      }
  skip:
    - |
      async function close(account: Account, transaction: Transaction) {
        await account.reload({ transaction, lock: true });
        await account.update({ closed: true }, { transaction });
        await Audit.create({ action: "close" }, { transaction });
      }
