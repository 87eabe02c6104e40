"""The one table of SoCs and their chips. Figures are from CANN's platform_config files."""

from __future__ import annotations

from dataclasses import dataclass

from opwright.errors import Error, unknown


@dataclass(frozen=True)
class Chip:
    """One product of a SoC family, as the simulator models it."""

    name: str  # what aclrtGetSocName returns
    soc: str
    vector_cores: int
    ub_bytes: int  # physical size
    platform_ub_bytes: int  # what the platform API reports to tiling
    mhz: int  # 0 where it is not published


@dataclass(frozen=True)
class Soc:
    name: str  # in op.yaml, AddConfig and config/
    version: str | None  # the enumerator of op::SocVersion
    aicore: int | None  # __CCE_AICORE__
    npu_arch: int | None  # __NPU_ARCH__
    product: str | None  # in ops-cv's product tables
    doc_tag: str | None  # ops-cv's filter tag; a SoC without one is left out of aclnn pages
    title: str  # in English pages
    chips: tuple[Chip, ...] = ()  # the first is the default; with none, kernels cannot be simulated
    lacks: tuple[str, ...] = ()  # dtypes that its cores do not have

    @property
    def system_workspace(self) -> int:
        """The bytes that GetUserWorkspace skips (RESERVED_WORKSPACE in the Ascend C headers)."""
        return {1001: 2, 2002: 2, 3003: 0, 3113: 0}.get(self.npu_arch or 0, 16) << 20

    def __str__(self) -> str:
        return self.name


def _a2_chips(soc: str, *rows: tuple[str, int, int]) -> tuple[Chip, ...]:
    return tuple(Chip(name, soc, cores, 196_608, 196_352, mhz) for name, cores, mhz in rows)


_A2 = _a2_chips(
    "ascend910b",
    ("Ascend910B1", 48, 1850),
    ("Ascend910B2", 48, 1800),
    ("Ascend910B2C", 48, 1800),
    ("Ascend910B3", 40, 1800),
    ("Ascend910B4", 40, 1500),
    ("Ascend910B4-1", 40, 1500),
)
_A3 = _a2_chips(
    "ascend910_93",
    ("Ascend910_9391", 48, 1850),
    ("Ascend910_9392", 48, 1850),
    ("Ascend910_9381", 48, 1800),
    ("Ascend910_9382", 48, 1800),
    ("Ascend910_9372", 40, 1800),
    ("Ascend910_9362", 40, 1500),
)
_310P = (
    Chip("Ascend310P3", "ascend310p", 8, 262_144, 262_144, 1060),
    Chip("Ascend310P1", "ascend310p", 10, 262_144, 262_144, 1060),
)
_X90 = (Chip("KirinX90", "kirinx90", 1, 131_072, 131_072, 0),)
_9030 = (Chip("Kirin9030", "kirin9030", 1, 131_072, 131_072, 0),)
_NO_BF16 = ("bfloat16",)

# In the order of ops-cv's product tables.
# fmt: off
SOCS: dict[str, Soc] = {soc.name: soc for soc in (
    Soc("ascend950", "ASCEND950", 310, 3510, "Ascend 950PR/Ascend 950DT", "950", "Ascend 950"),
    Soc("ascend910_93", "ASCEND910_93", 220, 2201, "Atlas A3 训练系列产品/Atlas A3 推理系列产品", "A3",
        "Atlas A3", _A3),
    Soc("ascend910b", "ASCEND910B", 220, 2201, "Atlas A2 训练系列产品/Atlas A2 推理系列产品", "910b",
        "Atlas A2", _A2),
    Soc("ascend310b", "ASCEND310B", 300, 3002, "Atlas 200I/500 A2 推理产品", "310b", "Atlas 200I/500 A2"),
    Soc("ascend310p", "ASCEND310P", 200, 2002, "Atlas 推理系列产品", "310p", "Atlas inference", _310P, _NO_BF16),
    Soc("ascend910", "ASCEND910", 100, 1001, "Atlas 训练系列产品", "910", "Atlas training", (), _NO_BF16),
    Soc("kirinx90", "KIRINX90", 300, 3003, "Kirin X90 处理器系列产品", None, "Kirin X90", _X90, _NO_BF16),
    Soc("kirin9030", "KIRIN9030", 311, 3113, "Kirin 9030 处理器系列产品", None, "Kirin 9030", _9030, _NO_BF16),
    Soc("mc62", None, None, None, None, None, "MC62"),
)}
# fmt: on

CHIPS: dict[str, Chip] = {chip.name.lower(): chip for soc in SOCS.values() for chip in soc.chips}


def lookup(spelling: str) -> Soc | None:
    """The SoC that `spelling` means (`Ascend910B`, `910_93`, or a chip such as `Ascend910B3`), if any."""
    for name in _candidates(spelling):
        if name in SOCS:
            return SOCS[name]
        if name in CHIPS:
            return SOCS[CHIPS[name].soc]
    return None


def find(spelling: str) -> Soc:
    soc = lookup(spelling)
    if soc is None:
        raise Error(unknown("SoC", spelling, SOCS))
    return soc


def find_chip(spelling: str) -> Chip:
    """The chip that `spelling` names, or the default chip of the SoC that it names."""
    soc = find(spelling)
    if not soc.chips:
        simulated = ", ".join(other.name for other in SOCS.values() if other.chips)
        raise Error(f"the simulator does not model {soc.name}; it models {simulated}")
    return next((CHIPS[name] for name in _candidates(spelling) if name in CHIPS), soc.chips[0])


def _candidates(spelling: str) -> tuple[str, str]:
    name = "".join(spelling.lower().split()).removeprefix("ai_core-")  # msOpGen's prefix
    return name, f"ascend{name}"
