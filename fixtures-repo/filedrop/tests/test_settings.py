import re
import unittest
from pathlib import Path

from filedrop import settings
from tests.support import environment


class SettingsTest(unittest.TestCase):
    def test_keys_differ_by_purpose_and_by_secret(self):
        keys = set()
        for secret in ("a" * 32, "b" * 32):
            with environment(SIGNING_SECRET=secret):
                keys.update(settings.signing_keys().values())
        self.assertEqual(len(keys), 2 * len(settings.PURPOSES))

    def test_mail_relay(self):
        with environment(SMTP_URL="smtps://robot@mail.test", SMTP_PASSWORD="pw"):
            relay = settings.mail_relay()
        self.assertEqual((relay.user, relay.password, relay.port), ("robot", "pw", 465))

    def test_chat_is_optional(self):
        with environment(CHAT_HOST="chat.test", CHAT_ROOM="7"):
            self.assertIsNone(settings.chat_endpoint())
        with environment(CHAT_HOST="chat.test", CHAT_ROOM="7", CHAT_TOKEN="t"):
            self.assertEqual(settings.chat_endpoint().headers["Authorization"], "Bearer t")

    def test_metrics_are_optional(self):
        with environment(METRICS_URL="https://metrics.test"):
            self.assertIsNone(settings.metrics_endpoint())
        with environment(METRICS_URL="http://metrics.test", METRICS_PASSWORD="pw"):
            self.assertRaises(ValueError, settings.metrics_endpoint)

    def test_scanner_greeting(self):
        with environment(SCANNER_API_KEY="k"):
            self.assertEqual(settings.scanner_greeting(), b"HELLO client=filedrop api_key=k\n")

    def test_first_admin(self):
        with environment(ADMIN_EMAIL=" Ann@Team.test", ADMIN_PASSWORD="pw"):
            self.assertEqual(settings.first_admin(), ("ann@team.test", "pw"))

    def test_no_seal_without_a_secret(self):
        with environment():
            self.assertRaises(ValueError, settings.backup_seal, [b"data"])

    def test_deployment_takes_credentials_from_the_operator(self):
        compose = (Path(__file__).parent.parent / "deploy" / "compose.yaml").read_text("utf-8")
        values = re.findall(r'(?:SECRET|PASSWORD|TOKEN): "?(.)', compose)
        self.assertEqual(set(values), {"$"})
