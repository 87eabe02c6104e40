"""What an export makes of this project's UpsampleNearest, which has an AI CPU kernel and two borrowed names."""

import posixpath
import re
from pathlib import Path

import pytest

from opwright import spec
from opwright.opscv import export


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    checkout = tmp_path_factory.mktemp("checkout")
    (checkout / "image").mkdir()
    project = spec.load(Path(__file__).parents[3])
    return export.plan(project, project.operator("UpsampleNearest"), checkout)


def test_the_interfaces_of_another_operator_are_left_out(plan):
    assert not [name for name, text in plan.after.items() if "_v2" in name or "dV2" in text]
    assert "op_host/op_api/aclnn_upsample_nearest_exact2d.cpp" in plan.after
    assert sum("dV2 is left out" in remark and "UpsampleNearest3d" in remark for remark in plan.remarks) == 2


def test_the_aicpu_kernel_gets_its_definition_and_its_list(plan):
    assert "op_kernel_aicpu/upsample_nearest_aicpu.cpp" in plan.after
    assert "op_kernel_aicpu/upsample_bilinear2d_aicpu.cpp" not in plan.after
    definition = plan.after["op_kernel_aicpu/upsample_nearest_aicpu_def.cpp"]
    assert '"../../../common/inc/aicpu/aicpu_op_def.h"' in definition and "ge::DT_DOUBLE" in definition
    assert "add_subdirectory(op_kernel_aicpu)" in plan.after["CMakeLists.txt"]
    assert "upsample_nearest_aicpu_def.cpp" in plan.after["op_kernel_aicpu/CMakeLists.txt"]


def test_the_host_folder_is_flattened_and_every_include_still_leads_to_a_file(plan):
    assert {"op_host/upsample_nearest_tiling.h", "op_host/upsample_nearest_tiling_plan.cpp"} <= plan.after.keys()
    assert "op_host/upsample_nearest_infershape.cpp" in plan.after
    assert "op_kernel/upsample_nearest/rows.h" in plan.after
    assert not [name for name in plan.after if "bilinear" in name]
    assert "op.yaml" not in plan.after["op_host/common/cycle_costs.h"]
    sources = {name: text for name, text in plan.after.items() if re.match(r"op_(host|kernel)/(?!op_api)", name)}
    includes = [(name, header) for name, text in sources.items() for header in re.findall(r'#include "(.*)"', text)]
    ours = [(name, header) for name, header in includes if not re.match(r"register/|log/|tiling/|kernel_op", header)]
    assert len(ours) > 30
    for name, header in ours:
        assert posixpath.normpath(posixpath.join(posixpath.dirname(name), header)) in sources, (name, header)
