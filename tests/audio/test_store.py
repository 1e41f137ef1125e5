"""The model store, against a server on loopback."""

import hashlib
import io
import threading
import zipfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing import get_context

import pytest

from slu_stream.asr import store
from slu_stream.errors import SluError

FILES = ["am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst"]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(self.path)
        self.send_response(site.status)
        self.send_header("Content-Length", str(len(site.archive)))
        self.end_headers()
        self.wfile.write(site.archive[: site.sent])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in FILES:
            archive.writestr(f"tiny/{name}", name * 5000)
    server.archive, server.status, server.sent, server.requests = file.getvalue(), 200, None, []
    checksum = hashlib.sha256(server.archive).hexdigest()
    download = store.Download("tiny", checksum, f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(store, "official", lambda language: download)
    monkeypatch.setenv("SLU_STREAM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("SLU_STREAM_ASR_MODEL", raising=False)
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    server.shutdown()
    server.server_close()


def cached():
    return [path.name for path in store.cache_dir().iterdir() if path.is_dir()]


def test_the_model_is_downloaded_once_with_progress(site):
    assert store.local_model("en") is None
    seen = []
    with store.showing_downloads(lambda name: nullcontext(lambda *step: seen.append(step))):
        folder = store.find_model("en")
    assert (folder / "am/final.mdl").read_text() == "am/final.mdl" * 5000
    assert seen[0][0] < len(site.archive) and seen[-1] == (len(site.archive), len(site.archive))
    assert store.find_model("en") == folder
    assert site.requests == ["/tiny.zip"]
    assert cached() == ["tiny"]


def test_processes_share_one_download(site):
    with ProcessPoolExecutor(3, get_context("fork")) as pool:  # forked, so that they know the loopback site
        assert set(pool.map(store.find_model, ["en"] * 3)) == {store.cache_dir() / "tiny"}
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    ("fault", "value", "cause"),
    [("status", 404, "HTTP status 404"), ("sent", 999, "connection failed"), ("archive", b"<p>", "checksum")],
)
def test_a_failed_download_leaves_nothing_and_can_be_tried_again(site, monkeypatch, fault, value, cause):
    with monkeypatch.context() as patch, pytest.raises(SluError, match=cause):
        patch.setattr(site, fault, value)
        store.find_model("en")
    assert cached() == []
    assert store.find_model("en").is_dir()


def test_offline_it_says_what_to_fetch_and_where_to_put_it(site):
    site.shutdown()
    site.server_close()
    with pytest.raises(SluError) as caught:
        store.find_model("en")
    assert store.official("en").url in str(caught.value)
    assert str(store.cache_dir() / "tiny") in str(caught.value)


def test_an_archive_of_something_else_is_not_kept():
    other = replace(store.official("en"), name="other")
    store.official = lambda language: other
    with pytest.raises(SluError, match="Vosk model"):
        store.find_model("en")
    assert cached() == []


def test_a_named_folder_comes_first_and_then_the_environment(site, tmp_path, monkeypatch):
    folder = store.find_model("en").rename(tmp_path / "mine")
    monkeypatch.setenv("SLU_STREAM_ASR_MODEL", str(tmp_path / "absent"))
    assert store.find_model("en", folder) == folder
    with pytest.raises(SluError, match="absent: this Vosk model does not exist"):
        store.find_model("en")
    assert len(site.requests) == 1


def test_a_folder_that_is_no_model_is_explained(tmp_path):
    folder = store.find_model("en")
    with pytest.raises(SluError, match=r"not a Vosk model.*did you mean .*tiny"):
        store.find_model("en", folder.parent)
    (folder / "graph/Gr.fst").write_bytes(b"")
    with pytest.raises(SluError, match=r"graph/Gr\.fst is missing or empty"):
        store.find_model("en", folder)
    with pytest.raises(SluError, match="old layout"):
        store.find_model("en", folder / "am")


def test_an_unknown_language_asks_for_a_model():
    with pytest.raises(SluError, match=r"'de'.*--asr-model"):
        store.find_model("de")


def test_the_scratch_of_a_killed_download_is_removed(site):
    scratch = store.cache_dir() / ".download-killed"
    scratch.mkdir(parents=True)
    (scratch / "model.zip").write_bytes(b"half")
    store.find_model("en")
    assert not scratch.exists()
