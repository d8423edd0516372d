"""Hand the day's settlement file to the bank."""

import os
import ssl
from ftplib import FTP_TLS
from pathlib import Path


def upload_settlement(report: Path) -> str:
    login_password = os.environ.get("BANK_FTP_PASSWORD")
    if not login_password:
        raise RuntimeError("The bank's FTP login is not configured")
    temp_name = f"{report.name}.part"
    context = ssl.create_default_context()
    with FTP_TLS(os.environ["BANK_FTP_HOST"], context=context, timeout=60) as session:
        session.login(os.environ["BANK_FTP_USER"], login_password)
        session.prot_p()
        with report.open("rb") as handle:
            session.storbinary(f"STOR {temp_name}", handle)
        # The bank picks up any file that has its final name.
        return session.rename(temp_name, report.name)
