"""A Hub on loopback, with as much of the real one's HTTP interface as pushing and pulling use."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


@dataclass
class Repository:
    private: bool
    files: dict = field(default_factory=dict)

    @property
    def sha(self):
        return hashlib.sha1(repr(sorted(self.files.items())).encode()).hexdigest()


class StandInHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories, self.large_files, self.requests = {}, {}, []
        self.ignores_private = False
        self.refuses = None
        """A pattern of paths to answer with 403."""
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()

    def files(self, name, kind="dataset"):
        return self.repositories[kind, name].files

    def unpacked(self, name, folder, kind="dataset"):
        folder.mkdir(parents=True)
        for file_name, content in self.files(name, kind).items():
            (folder / file_name).write_bytes(content)
        return folder

    @property
    def received(self):
        """Every byte that was sent, with the files inside commits decoded."""
        stored = (content for each in self.repositories.values() for content in each.files.values())
        return b"\n".join([*(path.encode() + body for path, body in self.requests), *stored])


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hub.requests.append((path, body))
        if hub.refuses and re.search(hub.refuses, path):
            return self.reply({"error": "no write access"}, 403)
        if path == "/api/validate-yaml":
            return self.reply({})
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        if path.startswith("/upload/"):
            hub.large_files[hashlib.sha256(body).hexdigest()] = body
            return self.reply({})
        if path.endswith("/info/lfs/objects/batch"):
            objects = json.loads(body)["objects"]
            ways = [{**each, "actions": {"upload": {"href": f"{hub.url}/upload/{each['oid']}"}}} for each in objects]
            return self.reply({"transfer": "basic", "objects": ways})
        parts = re.fullmatch(r"(?:/api)?(?:/(dataset|model)s)?/([^/]+/[^/]+)(?:/(\w+)/[^/]+)?(?:/(.+))?", path)
        kind, name, verb, file_name = parts.groups()
        if (repository := hub.repositories.get((kind or "model", name))) is None:
            return self.reply({"error": "Repository not found"}, 404, {"X-Error-Code": "RepoNotFound"})
        if verb == "preupload":
            names = [each["path"] for each in json.loads(body)["files"]]
            modes = {each: "lfs" if each.endswith((".parquet", ".safetensors")) else "regular" for each in names}
            return self.reply(
                {"files": [{"path": p, "uploadMode": m, "shouldIgnore": False} for p, m in modes.items()]}
            )
        if verb == "commit":
            self.commit(repository, map(json.loads, body.splitlines()))
            url = f"{hub.url}/{'datasets/' * (kind == 'dataset')}{name}/commit/{repository.sha}"
            return self.reply({"commitOid": repository.sha, "commitUrl": url})
        if verb == "resolve":
            content = repository.files[file_name]
            tag = hashlib.sha256(content).hexdigest()
            return self.reply(content, headers={"X-Repo-Commit": repository.sha, "ETag": f'"{tag}"'})
        siblings = [{"rfilename": each} for each in (".gitattributes", *repository.files)]
        return self.reply({"id": name, "private": repository.private, "sha": repository.sha, "siblings": siblings})

    do_GET = do_HEAD = do_POST = do_PUT = answer

    def create(self, asked):
        hub, kind, name = self.server, asked.get("type", "model"), f"{asked['organization']}/{asked['name']}"
        private = bool(asked.get("private") or asked.get("visibility") == "private") and not hub.ignores_private
        status = 409 if (kind, name) in hub.repositories else 200
        hub.repositories.setdefault((kind, name), Repository(private))
        self.reply({"url": f"{hub.url}/{'datasets/' * (kind == 'dataset')}{name}"}, status)

    def commit(self, repository, lines):
        for line in lines:
            change = line["value"]
            if line["key"] == "file":
                repository.files[change["path"]] = base64.b64decode(change["content"])
            elif line["key"] == "lfsFile":
                repository.files[change["path"]] = self.server.large_files[change["oid"]]
            elif line["key"] == "deletedFile":
                del repository.files[change["path"]]

    def reply(self, content, status=200, headers=None):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)
