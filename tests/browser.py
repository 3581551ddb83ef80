"""Headless Chromium, driven with real mouse, touch and key events through a pipe (the DevTools protocol)."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

CHROMIUM = shutil.which("chromium")
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]
KEY_CODES = {"Tab": 9, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}
PATIENCE = 60


class Browser:
    def __init__(self, folder):
        """`folder` is empty. It takes the profile, and the pages to open."""
        self.folder, self.events = Path(folder), []
        self._count, self._session, self._unread = 0, None, b""
        account = {}
        if os.geteuid() == 0:  # Chromium's sandbox does not run as root.
            shutil.chown(folder, "nobody")
            account = {"user": "nobody", "group": "nogroup", "extra_groups": []}
        self._pipe, theirs = socket.socketpair()
        self._pipe.settimeout(PATIENCE)
        # Chromium reads commands from descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&0 </dev/null', "sh", CHROMIUM, *FLAGS]
        with theirs:
            self._process = subprocess.Popen(
                [*command, f"--user-data-dir={folder}/profile", "about:blank"],
                stdin=theirs,
                cwd=folder,
                env={"HOME": str(folder), "PATH": os.environ["PATH"]},
                start_new_session=True,
                **account,
            )
        target = self.send("Target.createTarget", url="about:blank")["targetId"]
        self._session = self.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.send(f"{domain}.enable")

    def close(self):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._pipe.close()

    def send(self, method, **params):
        self._count += 1
        session = {"sessionId": self._session} if self._session else {}
        message = {"id": self._count, "method": method, "params": params, **session}
        self._pipe.sendall(json.dumps(message).encode() + b"\0")
        while (answer := self._receive()).get("id") != self._count:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            more = self._pipe.recv(1 << 20)
            assert more, "Chromium has stopped."
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        if "method" in (message := json.loads(text)):
            self.events.append(message)
        return message

    def open(self, page, width=1280, height=720):
        copy = Path(shutil.copy(page, self.folder / f"{self._count}.html"))
        copy.chmod(0o644)
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.send("Emulation.setDeviceMetricsOverride", **size)
        self.events.clear()
        self.send("Page.navigate", url=copy.as_uri())
        while not self.heard("Page.loadEventFired"):
            self._receive()

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def value(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for(self, condition):
        self.value(
            f"new Promise(done => (function look() {{ {condition} ? done() : setTimeout(look, 10) }})())"
        )

    def text(self, selector):
        return self.value(f"document.querySelector('{selector}').textContent")

    def hover(self, x, y):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def click(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def tap(self, x, y):
        self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, *keys):
        for key in keys:
            for kind in ("rawKeyDown", "keyUp"):
                self.send("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=KEY_CODES[key])

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
