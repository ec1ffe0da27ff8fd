"""What a site meets when it is hosted, for real and on loopback: nginx, S3, a small disk."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.hosting.site import ROOT, free_port, is_listening, wait_until

S3_KEY, S3_SECRET = "scratch-key", "scratch/secret"
SMALL_DISK_BYTES = 32 * 2**20


def program(name):
    return (
        shutil.which(name)
        or shutil.which(name, path="/usr/sbin")
        or pytest.skip(f"This test needs {name}")
    )


@contextmanager
def running(*command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def make_certificate(folder):
    request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost"
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)


@contextmanager
def nginx(folder, front, *backs):
    """With the block that docs/hosting.md gives, and a certificate for localhost in `folder`."""
    make_certificate(folder)
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    servers = "".join(f"server 127.0.0.1:{port};" for port in backs)
    block = re.sub(r"(upstream \w+) \{.*?\}", rf"\1 {{ {servers} }}", block, flags=re.DOTALL)
    block = block.replace("listen 443", f"listen 127.0.0.1:{front}")
    block = block.replace("/etc/letsencrypt/live/puzzles.example.org", str(folder))
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} "
        f"http {{ access_log off; {scratch} {block} }}"
    )
    with running(program("nginx"), "-c", folder / "nginx.conf", "-e", folder / "nginx.log"):
        assert wait_until(lambda: is_listening(front))
        yield


@contextmanager
def pgbouncer(folder, database_url):
    """In transaction mode, in front of this database. Yields the DATABASE_URL that reaches it."""
    behind = urlsplit(database_url)
    port = free_port()
    settings = folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\nsite = host=127.0.0.1 port={behind.port} dbname={behind.path[1:]} "
        f"user={behind.username}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 3\n"
    )
    # It refuses to run as root.
    user = ["--user", "postgres"] if os.getuid() == 0 else []
    with running(program("pgbouncer"), "--quiet", *user, settings):
        assert wait_until(lambda: is_listening(port))
        yield f"postgres://{behind.username}@127.0.0.1:{port}/site"


class S3:
    def __init__(self, port, process):
        self.port, self.process = port, process
        self.client = boto3.client(
            "s3",
            endpoint_url=f"http://127.0.0.1:{port}",
            aws_access_key_id=S3_KEY,
            aws_secret_access_key=S3_SECRET,
            region_name="us-east-1",
            config=Config(proxies={}),
        )

    def new_bucket(self):
        name = f"bucket-{time.monotonic_ns()}"
        self.client.create_bucket(Bucket=name)
        return name

    def url(self, bucket):
        """The value of CASSE_TETE_S3_URL."""
        secret = S3_SECRET.replace("/", "%2F")
        return f"http://{S3_KEY}:{secret}@127.0.0.1:{self.port}/{bucket}"

    def names(self, bucket):
        listing = self.client.list_objects_v2(Bucket=bucket)
        return sorted(stored["Key"] for stored in listing.get("Contents", []))

    def takes_files(self):
        try:
            self.client.put_object(Bucket=self.new_bucket(), Key="ready", Body=b"x" * 2000)
        except (BotoCoreError, ClientError):
            return False
        return True


@contextmanager
def s3_server(folder):
    """SeaweedFS."""
    keys = [{"accessKey": S3_KEY, "secretKey": S3_SECRET}]
    identity = {"name": "site", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    ports = {
        f"{part}.port{kind}": free_port()
        for part in ("master", "volume", "filer", "s3")
        for kind in ("", ".grpc")
    }
    options = ports | {
        "dir": folder,
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 64,
        "volume.max": 100,
        "volume.minFreeSpace": "100MiB",
        "filer.localSocket": folder / "filer.sock",
        "s3": "true",
        "s3.config": folder / "s3.json",
        "s3.localSocket": folder / "s3.sock",
        "s3.port.iceberg": 0,
    }
    command = [program("weed"), "server", *(f"-{name}={value}" for name, value in options.items())]
    log = (folder / "s3.log").open("w")
    with log, running(*command, stdout=log, stderr=log, cwd=folder) as process:
        store = S3(ports["s3.port"], process)
        assert wait_until(lambda: is_listening(store.port) and store.takes_files())
        yield store


class SmallDisk:
    """A file system that only programs started through `prefix` see at `path`."""

    def __init__(self, path, holder):
        self.path = path
        self.prefix = ["nsenter", f"--target={holder}", "-U", "-m", "--preserve-credentials"]
        self.from_outside = Path(f"/proc/{holder}/root{path}")

    def fill(self):
        with pytest.raises(OSError, match="No space left"):
            (self.from_outside / "filler").write_bytes(bytes(SMALL_DISK_BYTES))

    def make_room(self):
        (self.from_outside / "filler").unlink()

    def make_read_only(self):
        # The workers of a server that was just killed may still hold files open.
        remount = [*self.prefix, "mount", "-o", "remount,bind,ro", self.path]
        assert wait_until(lambda: subprocess.run(remount).returncode == 0, seconds=10)


@contextmanager
def small_disk(path):
    path.mkdir()
    script = f'mount -t tmpfs -o size={SMALL_DISK_BYTES} none "$0" && echo mounted && exec cat'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with running(program("unshare"), "-r", "-m", "sh", "-c", script, path, **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip("This test needs user namespaces")
        yield SmallDisk(path, holder.pid)
