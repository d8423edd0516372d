id: go-unchecked-step
language: go
defect: missing-guard
explanation: The step can fail, and the code carries on as if it had worked.
narrow: true
omission: true
mentions: ["err != nil {"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^err != nil$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: alternative, regex: .}}, {inside: {kind: if_statement}}]}
    - any:
        - has: {field: initializer, matches: step}
        - {not: {has: {field: initializer, regex: .}}, follows: {matches: step, pattern: $STEP}}
utils:
  step: {regex: '^(_, )?err :?= [^\n]*$', has: {field: right, pattern: $CALL}}
let:
  call: "{{ CALL.removesuffix('.Error') }}"
where:
  - BODY is leaving and BODY is naming('err') and rest.strip() and call.endswith(')')
  # The reader must be able to see that it can fail, and that the failure matters. After a decoding, the next step mostly fails too.
  - >-
    call is matching('\\.(Commit|Rename|WriteFile|First)\\(|^io\\.Copy\\(')
    or call is matching('(^|\\.)(?i:save|put|updates?|insert|create|exec|store|persist|validate|verify)([A-Z]\\w*)?\\(')
  # The next mention of the error must overwrite it, or an older one would be taken for this one.
  - not STEP or below is matching('(?s)^((?!\\berr\\b).)*\\berr :?= ') or below is not naming('err')
  # The function fails either way.
  - rest is not matching('^\\s*return .*(Errorf|errors\\.New)\\(')
bug:
  STEP: "{{ call }}"
  MATCH: "{{ '' if STEP else call }}"
examples:
  match:
    - |
      func rename(store *Store, user *User, name string) error {
      	user.Name = name
      	if err := store.Save(user); err != nil {
      		return err
      	}
      	notify(user)
      	return nil
      }
    - |
      func rename(db *gorm.DB, id int, name string) error {
      	user, err := find(db, id)
      	if err != nil {
      		return err
      	}
      	user.Name = name
      	err = db.Save(user).Error
      	if err != nil {
      		return err
      	}
      	return nil
      }
  skip:
    - |
      func rename(user *User, name string) error {
      	if err := user.prepare(name); err != nil {
      		return err
      	}
      	notify(user)
      	return nil
      }
    - |
      func refuse(store *Store, answer Answer) error {
      	if err := store.Save(answer); err != nil {
      		return err
      	}
      	return fmt.Errorf("refused: %s", answer.Message)
      }
    - |
      func token(body []byte) (string, error) {
      	var answer Answer
      	if err := json.Unmarshal(body, &answer); err != nil {
      		return "", err
      	}
      	return checked(answer.Token)
      }
