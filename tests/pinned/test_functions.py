"""Where functions start and end. A line that opens one ends in `@name`, and the line that closes it in `@end`."""

import re

import pytest

from canary.model.diff import FilePatch
from canary.model.functions import definitions

SOURCES = {
    "A.java": """\
public record A(int x) {
    public static <T extends B & C> Map<T, ? extends D[]> group(@Named("x") List<T> all) throws IOException {@group
        if (all == null) {
            throw new IllegalStateException(
                "none");
        } else if (ok(all)) {
            return collect(all,
                new Thing(1) {
                });
        }
    }@end
    @Override public int size() { return 1; }@size@end
    abstract void nothing(int a);
    A(Session session, int b,@A
            int c) {
        synchronized (this) {
        }
    }@end
    void lock() {@lock
    }@end
    int last;
""",
    "A.cs": """\
public class A(int x)
{
    [Obsolete] public async Task<IList<(int, string)>> LoadAsync<T>(@LoadAsync
        int id) where T : class
    {
#if DEBUG
        await Log(id,
            x ? typeof(A) :
            null);
#endif
        if (id < 0) throw new Fault(id,
            "low");
        foreach (var one in All(id))
        using (var file = Open())
    }@end
    public (int, int)? Pair() => (1, 2);@Pair@end
    void IDisposable.Dispose()@Dispose
    {
    }@end
    public A(string y) : this(1)@A
    {
    }@end
    int last;
""",
    "a.rs": """\
pub(in crate::x) async unsafe fn with<@with
    T,
>(t: T) -> u8
where
    T: Copy,
{
    match check(t) {
    }
}@end
#[inline] pub extern "C" fn r#type() {}@type@end
""",
    "a.rb": """\
def self.valid?(x)@valid
  check x
rescue Fault
  false
end@end
private def store name, value@store
end@end
def <=>(other) = 0@<=>@end
define_method(:x) {
""",
    "a.php": """\
final public static function &find(@find
    int $id,
): ?array
{
    foreach($all as $one) {
        run(function ($x) use ($y) {
        });
    }
}@end
""",
    "A.kt": """\
class A(val x: Int) {
    private suspend fun <T : Any> Map<String, T>?.pick(key: String): T {@pick
        repeat(3) {
            when(key) {
            }
        }
    }@end
    @Test fun `reads a file`() = check(a.b(1))@reads a file@end
    fun interface Sink {
""",
}


@pytest.mark.parametrize("path", SOURCES)
def test_signatures(path):
    expected, lines = [], []
    for number, line in enumerate(SOURCES[path].split("\n"), 1):
        code, name, end = re.fullmatch(r"(.*?)(?:(?<=\S)@(?!end)([\w <=>]+))?(@end)?", line).groups()
        lines.append(code)
        if name:
            expected.append([name, number])
        if end:
            expected[-1].append(number)
    assert [list(each) for each in definitions(FilePatch(path, path, ()), "\n".join(lines))] == expected
