"""`make headers`: writes the `.pxd` of each module of proved code."""

import sys

from cardproof_proofs.family import machine as family
from cardproof_proofs.line import machine as line
from cardproof_proofs.logic.terms import Unprovable
from cardproof_proofs.loss import machine as loss
from cardproof_proofs.reading.machine import VALIDITY, Machine
from cardproof_proofs.reading.modules import folder_of, header, read_folder


def write_headers(machine: Machine) -> None:
    found = read_folder(folder_of(machine), machine)
    for module in {each for each in found.values() if each.machine is machine}:
        file, text = module.file.with_suffix(".pxd"), header(module, found)
        if not file.exists() or file.read_text(encoding="latin-1") != text:  # or all is rebuilt
            file.write_text(text, encoding="ascii", newline="\n")


if __name__ == "__main__":
    try:
        for each in VALIDITY, loss.MACHINE, family.MACHINE, line.MACHINE:
            write_headers(each)
    except Unprovable as reason:
        sys.exit(str(reason))
