"""An access-policy service: rules in policy.pl, over the rows of an SQLite database.

python service.py         # answers three requests of its own
python service.py 8000    # GET /allowed?user=ann&action=read&document=plan, POST /reload
"""

from __future__ import annotations

import json
import sqlite3
import sys
from contextlib import closing
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from urllib.parse import parse_qsl, urlsplit

import pylogic

RULES = Path(__file__).with_name("policy.pl")
SAMPLE = """
    CREATE TABLE role (user TEXT, role TEXT);
    CREATE TABLE document (name TEXT, owner TEXT, published DATE);
    INSERT INTO role VALUES ('root', 'admin'), ('eve', 'suspended');
    INSERT INTO document VALUES ('plan', 'ann', '2020-06-01'), ('diary', 'eve', NULL);
"""

sqlite3.register_converter("DATE", lambda text: date.fromisoformat(text.decode()))


class Policy:
    def __init__(self, database: Path, rules: Path = RULES) -> None:
        self._database, self._rules = database, rules
        self._prolog = pylogic.Prolog()
        self._reloading = Lock()  # or an older reading of the table could come last
        self.reload()

    def reload(self) -> None:
        """Requests may go on meanwhile. If the rules have an error, the old ones stay."""
        with self._reloading, self._connect() as database:
            self._prolog.consult(self._rules)
            documents = database.execute("SELECT * FROM document")
            self._prolog.add_facts("document", documents, replace=True, missing="never")

    def allows(self, user: str, action: str, document: str) -> bool:
        """Roles are read for each request, so that a suspension holds at once."""
        with self._connect() as database:
            roles = database.execute("SELECT * FROM role WHERE user = ?", [user])
            facts = {"role": roles, "asks_at": [date.today()]}
            goal = "allowed(User, Action, Document)"
            values = {"User": user, "Action": action, "Document": document}
            return self._prolog.once(goal, timeout=5, facts=facts, **values) is not None

    def _connect(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self._database, detect_types=sqlite3.PARSE_DECLTYPES))


def server(policy: Policy, port: int) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            question = dict(parse_qsl(url.query))
            if url.path != "/allowed" or set(question) != {"user", "action", "document"}:
                return self.send_error(400, "ask /allowed with a user, an action and a document")
            return self.reply({"allowed": policy.allows(**question)})

        def do_POST(self) -> None:
            if self.path != "/reload":
                return self.send_error(404)
            try:
                policy.reload()
            except pylogic.ProgramError as error:
                return self.reply({"error": str(error)}, 422)
            return self.reply({})

        def reply(self, value: object, status: int = 200) -> None:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(value).encode())

    return ThreadingHTTPServer(("127.0.0.1", port), Handler)


def main() -> None:
    with TemporaryDirectory() as folder:
        with closing(sqlite3.connect(path := Path(folder, "policy.db"))) as database:
            database.executescript(SAMPLE)
        policy = Policy(path)
        if sys.argv[1:]:
            server(policy, int(sys.argv[1])).serve_forever()
        for request in ["bob", "read", "plan"], ["bob", "write", "plan"], ["eve", "read", "diary"]:
            print(*request, policy.allows(*request))


if __name__ == "__main__":
    main()
