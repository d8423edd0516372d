"""Send the nightly digest by mail."""

import os
import smtplib
import ssl
from email.message import EmailMessage


def send_digest(recipient, lines):
    message = EmailMessage()
    message["From"] = os.environ["DIGEST_SENDER"]
    message["To"] = recipient
    message["Subject"] = f"Nightly digest: {len(lines)} updates"
    message.set_content("\n".join(lines))

    password = os.environ["SMTP_PASSWORD"]
    context = ssl.create_default_context()
    with smtplib.SMTP_SSL(os.environ["SMTP_HOST"], timeout=30, context=context) as connection:
        connection.login(os.environ["SMTP_USER"], password)
        return connection.send_message(message)
