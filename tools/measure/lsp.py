"""Just enough of an editor to talk to clangd."""

import json
import subprocess
import threading
import time
from pathlib import Path
from queue import SimpleQueue
from typing import Any

Json = Any


class Editor:
    def __init__(self, *server: str | Path) -> None:
        command = [*server, "--log=error", "--background-index=false"]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.version = 0
        # With the times of their arrival. None stands for the end.
        self.messages: SimpleQueue[tuple[float, Json]] = SimpleQueue()
        self.arrival = 0.0
        threading.Thread(target=self.listen, daemon=True).start()
        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
        features = {"publishDiagnostics": {"relatedInformation": True}, "codeAction": literals}
        self.ask("initialize", {"capabilities": {"textDocument": features}})

    def send(self, **message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def listen(self) -> None:
        assert self.server.stdout
        while head := self.server.stdout.readline():
            self.server.stdout.readline()
            body = self.server.stdout.read(int(head.split(b":")[1]))
            self.messages.put((time.perf_counter(), json.loads(body)))
        self.messages.put((time.perf_counter(), None))

    def receive(self) -> Json:
        self.arrival, message = self.messages.get()
        if message is None:
            raise EOFError("the language server has ended")
        return message

    def ask(self, method: str, params: Json) -> Json:
        self.send(id=method, method=method, params=params)
        while (answer := self.receive()).get("id") != method:
            pass
        return answer["result"]

    def diagnostics(self) -> list[Json]:
        while (params := self.receive().get("params", {})).get("version") != self.version:
            pass
        return list(params["diagnostics"])

    def open(self, file: Path) -> list[Json]:
        self.version += 1
        text = file.read_text(errors="replace")
        document = {"uri": file.resolve().as_uri(), "languageId": "cpp", "version": self.version, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        return self.diagnostics()

    def edit(self, file: Path, text: str, *, at_once: bool = True) -> list[Json]:
        """Editors do not ask for diagnostics at once, and then clangd first waits for more keys."""
        self.version += 1
        document = {"uri": file.resolve().as_uri(), "version": self.version}
        params = {"textDocument": document, "contentChanges": [{"text": text}]} | (
            {"wantDiagnostics": True} if at_once else {}
        )
        self.send(method="textDocument/didChange", params=params)
        return self.diagnostics()

    def wait_until_idle(self, seconds: float) -> None:
        """Returns when the server has done no work for so long."""
        stat = Path(f"/proc/{self.server.pid}/stat")
        before = None
        while before != (cpu_ticks := stat.read_text().split()[13:15]):
            before = cpu_ticks
            time.sleep(seconds)

    def close(self) -> None:
        self.ask("shutdown", None)
        self.send(method="exit")
        if self.server.wait() != 0:
            raise ChildProcessError(f"the language server has ended with status {self.server.returncode}")
