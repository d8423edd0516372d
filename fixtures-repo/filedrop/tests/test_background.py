import asyncio
import os
import unittest
from unittest import mock

from filedrop import janitor, limits, outbound, settings
from tests.support import Fixture, environment


class OutboundTest(unittest.TestCase):
    def test_post_json(self):
        endpoint, send = settings.Endpoint("https://chat.test", {}), mock.Mock(return_value=200)
        asyncio.run(outbound.post_json(endpoint, {"a": 1}, send))
        send.assert_called_once_with(endpoint, b'{"a": 1}')
        with self.assertRaises(ConnectionError):
            asyncio.run(outbound.post_json(endpoint, {}, lambda *_: 302))

    def test_retries_back_off_and_give_up(self):
        action = mock.AsyncMock(side_effect=[OSError, OSError, OSError, "too late"])
        with mock.patch("asyncio.sleep") as sleep, self.assertRaises(OSError):
            asyncio.run(outbound.with_retries(action, attempts=3, first_delay=1))
        self.assertEqual(sleep.await_args_list, [mock.call(1), mock.call(2)])

    def test_scanner_gets_the_whole_file(self):
        async def scan(verdict):
            reader, writer = asyncio.StreamReader(), mock.Mock(drain=mock.AsyncMock())
            reader.feed_data(verdict)
            reader.feed_eof()
            threat = await outbound.ask_scanner(outbound.Channel(reader, writer), b"abc")
            return threat, b"".join(call.args[0] for call in writer.write.call_args_list)

        sent = b"HELLO client=filedrop api_key=k\nSCAN 3\nabc"
        with environment(SCANNER_API_KEY="k"):
            self.assertEqual(asyncio.run(scan(b"CLEAN\n")), (None, sent))
            self.assertEqual(asyncio.run(scan(b"FOUND worm\n")), ("worm", sent))
            self.assertRaises(ConnectionError, asyncio.run, scan(b"CLE"))


class JanitorTest(Fixture):
    def test_only_old_trash_goes(self):
        (self.folder / "1").mkdir()
        for name in ("old", "new"):
            (self.folder / "1" / name).touch()
        os.utime(self.folder / "1" / "old", (0, 0))
        self.assertEqual(asyncio.run(janitor.empty_trash(self.folder)), 1)
        self.assertEqual(os.listdir(self.folder / "1"), ["new"])

    def test_usage_report(self):
        publish = mock.AsyncMock()
        counts, throttle = limits.DownloadCounts(), limits.LoginThrottle(1, 1)
        asyncio.run(janitor.report_usage(publish, counts, throttle))
        kinds = [call.args[0]["kind"] for call in publish.await_args_list]
        self.assertEqual(kinds, ["downloads", "logins"])

    def test_a_failed_chore_runs_again_after_a_pause(self):
        chore = mock.AsyncMock(side_effect=[OSError, asyncio.CancelledError])
        with mock.patch("asyncio.sleep") as sleep, self.assertLogs("filedrop.janitor"):
            self.assertRaises(asyncio.CancelledError, asyncio.run, janitor.repeat(chore, 60))
        sleep.assert_awaited_once()
