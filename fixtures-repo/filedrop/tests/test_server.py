import asyncio
import json
from unittest import mock

from filedrop import server
from filedrop.app import App
from tests.support import KEYS, PASSWORD, Fixture, environment


class ServerTest(Fixture):
    def setUp(self):
        super().setUp()
        self.enterContext(environment(ADMIN_EMAIL="root@team.test", ADMIN_PASSWORD=PASSWORD))
        self.mail, self.scan = mock.Mock(), mock.AsyncMock(return_value=None)
        self.app, self.session = App(self.folder, KEYS, self.mail), ""
        _, tokens = self.call("POST /login?email=root@team.test", PASSWORD)
        self.session = json.loads(tokens)["session"]

    def call(self, line, body=""):
        writer = mock.Mock(drain=mock.AsyncMock())
        head = f"Authorization: Bearer {self.session}\r\nContent-Length: {len(body)}"

        async def converse():
            reader = asyncio.StreamReader()
            reader.feed_data(f"{line} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
            await server.converse(self.app, self.scan, None, reader, writer)

        asyncio.run(converse())
        writer.drain.assert_awaited()
        writer.close.assert_called_once()
        answer = b"".join(call.args[0] for call in writer.write.call_args_list).decode()
        return int(answer.split()[1]), answer.partition("\r\n\r\n")[2]

    def test_upload_share_and_download(self):
        self.assertEqual(self.call("PUT /file?name=plan.txt", "go north")[0], 200)
        token = json.loads(self.call("POST /shares?name=plan.txt")[1])
        self.session = ""
        self.assertEqual(self.call("GET /file?name=plan.txt")[0], 401)
        self.assertEqual(self.call(f"GET /shared?t={token}"), (200, "go north"))

    def test_a_refused_upload_takes_no_space(self):
        self.assertEqual(self.call("PUT /file?name=../x", "data")[0], 400)
        self.assertEqual(json.loads(self.call("PUT /file?name=x", "1")[1])["used_bytes"], 1)

    def test_infected_upload(self):
        self.scan.return_value = "worm"
        self.assertEqual(self.call("PUT /file?name=x", "data")[0], 422)

    def test_invitation_is_mailed(self):
        self.call("POST /admin/invite?email=cy@team.test")
        token = self.mail.call_args.args[2].partition("?t=")[2].strip()
        self.assertEqual(self.call(f"POST /invite?t={token}", PASSWORD), (200, "2"))

    def test_malformed_request(self):
        self.assertEqual(self.call("NONSENSE")[0], 400)
