"""The routes. Each runs in a thread, with a database connection of its own."""

import json
from contextlib import closing

from filedrop import accounts, backups, database, jwt, limits, links, pages, settings, storage
from filedrop.errors import NotFound, Refused, Unauthorized
from filedrop.outbound import send_mail

ALLOWANCE_BYTES = 2 * 1024**3
DOWNLOAD = {"Content-Type": "application/octet-stream", "X-Content-Type-Options": "nosniff"}


class App:
    def __init__(self, folder, keys, mail=send_mail):
        self.folder, self.keys, self.mail = folder.resolve(), keys, mail
        with closing(self.connect()) as db:
            db.executescript(database.SCHEMA)
            if not db.execute("SELECT 1 FROM users").fetchall():
                email, password = settings.first_admin()
                values = (email, accounts.hash_password(password))
                db.execute("INSERT INTO users VALUES (1, ?, ?, 1)", values)
                db.commit()
            used = db.execute("SELECT owner, SUM(size) FROM files GROUP BY owner").fetchall()
        self.quotas = limits.Quotas(ALLOWANCE_BYTES, used)
        self.throttle = limits.LoginThrottle(attempts=5, seconds=300)
        self.tickets = limits.UsedTickets()
        self.checkouts = limits.Checkouts()
        self.downloads = limits.DownloadCounts()

    def connect(self):
        return database.connect(self.folder / "catalogue.db")

    def home(self, owner):
        return self.folder / "homes" / str(owner)

    def answer(self, request):
        """The status, headers and body for a request."""
        try:
            with closing(self.connect()) as db:
                result = self._public(db, request)
        except Refused as exc:
            return as_json(exc.status, {"error": str(exc)})
        except jwt.InvalidTokenError:
            return as_json(401, {"error": "the token is not valid"})
        except (KeyError, ValueError):
            return as_json(400, {"error": "a parameter is missing or malformed"})
        if isinstance(result, tuple):
            body, headers = result
            return 200, headers, body
        return as_json(200, result)

    def _public(self, db, request):
        query, keys = request.query, self.keys
        match request.method, request.path:
            case "POST", "/login":
                self.throttle.count_attempt(query["email"])
                return accounts.sign_in(db, keys, query["email"], request.body.decode())
            case "POST", "/renew":
                return accounts.renew_session(db, keys, request.body.decode())
            case "POST", "/invite":
                return accounts.accept_invite(db, keys, query["t"], request.body.decode())
            case "POST", "/forgot":
                return self._mail_reset(db, query["email"])
            case "POST", "/reset":
                return accounts.reset_password(db, keys, query["t"], request.body.decode())
            case "POST", "/confirm":
                return accounts.confirm_address(db, keys, query["t"])
            case "GET", "/shared":
                owner, name, _ = links.shared_file(db, keys, query["t"])
                return self._download(owner, name)
            case "PUT", "/inbox":
                size = len(request.body)
                owner, name = links.admit_delivery(keys, self.tickets, query["t"], size)
                return self._store(db, owner, name, request.body)
            case "GET", path if path == "/" or "." in path:
                return pages.static_page(path)
        user = accounts.current_user(db, keys, request.headers.get("authorization", ""))
        database.log_action(db, user["email"], f"{request.method} {request.path}")
        return self._for_members(db, user, request)

    def _for_members(self, db, user, request):
        query, owner = request.query, user["id"]
        trash = self.folder / "trash" / str(owner)
        match request.method, request.path:
            case "GET", "/file":
                return self._download(owner, query["name"])
            case "PUT", "/file":
                return self._store(db, owner, query["name"], request.body)
            case "DELETE", "/file":
                trashed = storage.move_to_trash(self.home(owner), trash, query["name"])
                self.quotas.give_back(owner, database.forget_file(db, owner, query["name"]))
                return trashed
            case "POST", "/restore":
                return self._store(db, owner, *storage.read_trashed(trash, query["name"]))
            case "GET", "/folder":
                return storage.list_folder(str(self.home(owner)), query.get("name", ""))
            case "GET", "/files":
                page = int(query.get("page", "0"))
                return database.list_files(db, owner, query.get("sort", ""), page)
            case "POST", "/tags":
                return database.add_tag(db, owner, query["name"], query["tag"])
            case "GET", "/tags":
                return database.files_tagged(db, owner, query["tag"])
            case "POST", "/comments":
                return database.add_comment(db, owner, query["name"], request.body.decode())
            case "GET", "/comments":
                return database.comments_on(db, owner, query["name"])
            case "POST", "/shares":
                return links.share(db, self.keys, owner, query["name"])
            case "DELETE", "/shares":
                return database.revoke_shares(db, owner, query["name"])
            case "POST", "/tickets":
                return links.inbox_ticket(self.keys, owner, int(query["max_bytes"]))
            case "POST", "/checkout":
                return self.checkouts.check_out((owner, query["name"]), query["device"])
            case "DELETE", "/checkout":
                return self.checkouts.check_in((owner, query["name"]))
            case "POST", "/address":
                new = query["email"]
                return self._mail(new, "confirm", sub=str(owner), old=user["email"], new=new)
        if not user["is_admin"]:
            raise Unauthorized("only admins may do that")
        return self._for_admins(db, request)

    def _for_admins(self, db, request):
        query = request.query
        match request.method, request.path:
            case "POST", "/admin/invite":
                return self._mail(query["email"], "invite", email=query["email"])
            case "GET", "/admin/letter":
                return list(pages.letter(query["name"], settings.public_url()))
            case "GET", "/admin/seen":
                return database.last_seen(db, query["email"])
            case "GET", "/admin/actions":
                return database.recent_actions(db, query.get("sort", ""))
            case "GET", "/admin/space":
                return database.space_by_member(db, query.get("order", ""))
            case "POST", "/admin/backup":
                return backups.take_backup(db, self.folder / "backups")
            case "GET", "/admin/backup":
                content, intact = backups.fetch_backup(self.folder / "backups", query["name"])
                return content, {**DOWNLOAD, "X-Seal-Intact": str(intact)}
        raise NotFound(request.path)

    def _download(self, owner, name):
        content, etag = storage.read_file(self.home(owner), name)
        self.downloads.add(len(content))
        return content, {**DOWNLOAD, "ETag": etag}

    def _store(self, db, owner, name, content):
        space_summary = self.quotas.reserve(owner, len(content))
        try:
            storage.write_file(self.home(owner), name, content)
        except BaseException:
            self.quotas.give_back(owner, len(content))
            raise
        previous_size = database.forget_file(db, owner, name)
        database.record_file(db, owner, name, len(content))
        current_total = self.quotas.give_back(owner, previous_size)
        return {"name": name, "used_bytes": current_total, **space_summary}

    def _mail_reset(self, db, email):
        """Says the same whether or not the address is known."""
        self.throttle.count_attempt(f"reset {email}")
        if user := database.find_user(db, email):
            self._mail(email, "reset", email=email, stamp=accounts.stamp_of(user["password_hash"]))

    def _mail(self, recipient, purpose, **claims):
        token = accounts.issue(self.keys, purpose, **claims)
        link = f"{settings.public_url()}/{purpose}?t={token}"
        self.mail(recipient, *pages.letter(f"{purpose}.txt", link))


def as_json(status, document):
    return status, {"Content-Type": "application/json"}, json.dumps(document).encode()
