verdict: clean
location:
  path: src/pool.py
  start_line: 3
  end_line: 4
  function: checkout
explanation: This is the fix in commit 823f9c97bc22.
pair: no-connection
surroundings: dff5eba4157922d7b960a00f277d72f18176631a
