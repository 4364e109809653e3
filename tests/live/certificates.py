"""Throwaway keys and certificates, made by openssl."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

# Given in full, because the system's configuration may mark every certificate as a CA.
CONFIG = """\
[req]
distinguished_name = name
[name]
[authority]
basicConstraints = critical, CA:TRUE
keyUsage = keyCertSign
[leaf]
subjectAltName = IP:127.0.0.1
extendedKeyUsage = serverAuth, clientAuth
"""


@dataclass(frozen=True)
class Identity:
    certificate: Path
    key: Path


class Authority:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder = folder
        (folder / "openssl.cnf").write_text(CONFIG)
        self.certificate = folder / "ca.crt"
        self.key("ca")
        self._openssl(
            "req -x509 -config openssl.cnf -extensions authority -days 1 -subj /CN=test-ca -key ca.key -out ca.crt"
        )

    def key(self, name: str) -> Path:
        self._openssl(f"genrsa -out {name}.key 2048")
        return self._folder / f"{name}.key"

    def issue(self, name: str, subject: str) -> Identity:
        key = self.key(name)
        self._openssl(f"req -new -config openssl.cnf -subj {subject} -key {name}.key -out {name}.csr")
        self._openssl(
            "x509 -req -CA ca.crt -CAkey ca.key -CAcreateserial -extfile openssl.cnf -extensions leaf -days 1"
            f" -in {name}.csr -out {name}.crt"
        )
        return Identity(self._folder / f"{name}.crt", key)

    def _openssl(self, words: str) -> None:
        done = subprocess.run(["openssl", *words.split()], cwd=self._folder, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"openssl {words}: {done.stderr}")
