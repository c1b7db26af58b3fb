"""Just enough of an editor to talk to clangd."""

import json
import subprocess
import time
from pathlib import Path
from typing import Any

Json = Any


class Editor:
    def __init__(self, *server: str | Path) -> None:
        command = [*server, "--log=error", "--background-index=false"]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.serial = 0
        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
        features = {"publishDiagnostics": {"relatedInformation": True}, "codeAction": literals}
        self.ask("initialize", {"capabilities": {"textDocument": features}})

    def send(self, **message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Json:
        assert self.server.stdout
        head = self.server.stdout.readline()
        if not head:
            raise EOFError("the language server has ended")
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(int(head.split(b":")[1])))

    def ask(self, method: str, params: Json) -> Json:
        self.serial += 1
        self.send(id=self.serial, method=method, params=params)
        while (answer := self.receive()).get("id") != self.serial:
            pass
        return answer["result"]

    def diagnostics(self) -> list[Json]:
        while (params := self.receive().get("params", {})).get("version") != self.serial:
            pass
        return list(params["diagnostics"])

    def open(self, file: Path) -> list[Json]:
        self.serial += 1
        text = file.read_text(errors="replace")
        document = {"uri": file.resolve().as_uri(), "languageId": "cpp", "version": self.serial, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        return self.diagnostics()

    def edit(self, file: Path, text: str) -> list[Json]:
        self.serial += 1
        document = {"uri": file.resolve().as_uri(), "version": self.serial}
        params = {"textDocument": document, "contentChanges": [{"text": text}], "wantDiagnostics": True}
        self.send(method="textDocument/didChange", params=params)
        return self.diagnostics()

    def wait_until_idle(self) -> None:
        """clangd works on after its diagnostics, and at first indexes the standard library."""
        stat = Path(f"/proc/{self.server.pid}/stat")
        before = None
        while before != (cpu_ticks := stat.read_text().split()[13:15]):
            before = cpu_ticks
            time.sleep(0.05)

    def close(self) -> None:
        self.ask("shutdown", None)
        self.send(method="exit")
        self.server.communicate()
