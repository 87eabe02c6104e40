"""ops-cv's gtest suites and ATK files, generated from the case tables that pytest runs."""

from __future__ import annotations

from dataclasses import dataclass, field

from opwright.cases.loading import load_table
from opwright.opscv.suites import aclnn, atk, kernel, tiling
from opwright.opscv.suites.subject import Subject
from opwright.spec import Operator, Project


@dataclass
class Suites:
    files: dict[str, str] = field(default_factory=dict)  # by path in the operator's directory
    kernel_call: str = ""  # the CMake call that registers the kernel's suite


def generate(project: Project, operator: Operator, api_dir: str, suffix: str = "") -> Suites:
    """`suffix` keeps the names apart from those of tests that the operator has already."""
    subject = Subject(project, operator, api_dir, suffix)
    suites = Suites()
    if table := load_table(project.root, operator.file, "tiling"):
        suites.files.update(tiling.files(subject, table))
    if table := load_table(project.root, operator.file, "aclnn"):
        suites.files.update({**aclnn.files(subject, table), **atk.files(subject, table)})
    if (table := load_table(project.root, operator.file, "kernel")) and (files := kernel.files(subject, table)):
        suites.files.update(files)
        suites.kernel_call = kernel.cmake_call(subject)
    return suites
