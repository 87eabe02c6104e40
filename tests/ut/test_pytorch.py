"""Sending a model's resize calls through the operators."""

import io

import pytest

torch = pytest.importorskip("torch")

from torch.nn.functional import interpolate  # noqa: E402

from examples.segmentation_decoder import Segmenter, agreement  # noqa: E402
from upsample import functional  # noqa: E402
from upsample.pytorch import redirect  # noqa: E402

X = torch.linspace(-1, 1, 2 * 3 * 5 * 7).reshape(2, 3, 5, 7).cos()


class RandomBackbone(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.stages = torch.nn.ModuleList([torch.nn.Conv2d(3, 4, 4, 4), torch.nn.Conv2d(4, 8, 2, 2)])

    def forward(self, x):
        fine = self.stages[0](x)
        return [fine, self.stages[1](fine)]


def test_the_example_decoder_agrees_with_pytorch(capsys):
    torch.manual_seed(0)
    model = Segmenter(RandomBackbone(), (4, 8), classes=5, width=4)
    assert agreement(model, torch.randn(1, 3, 32, 32), "sim") > 0.999
    table = capsys.readouterr().out
    assert "3 resize call(s)" in table and "modelled" in table and "fell back" not in table


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16, torch.uint8])
@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_results_keep_their_dtype_and_strides(dtype, layout):
    x = (X * 100).to(dtype).contiguous(memory_format=layout)
    wanted = interpolate(x, (9, 11), mode="nearest-exact")
    with redirect(file=io.StringIO()) as calls:
        got = interpolate(x, (9, 11), mode="nearest-exact")
    assert torch.equal(got, wanted) and got.stride() == wanted.stride()
    assert [(call.size, call.error, call.fallback) for call in calls] == [((9, 11), 0, None)]
    assert calls[0].modelled_us > 1


def test_the_model_gets_our_values_and_the_error_is_measured(monkeypatch):
    execute = functional.execute
    monkeypatch.setattr(functional, "execute", lambda x, *rest: execute(x + 1, *rest))
    with redirect(backend="reference", file=io.StringIO()) as calls:
        got = torch.nn.Upsample(scale_factor=2)(X)
    assert torch.equal(got, interpolate(X + 1, scale_factor=2))
    assert (calls[0].error, calls[0].modelled_us) == (pytest.approx(1), None)


@pytest.mark.parametrize("recompute", [None, True])
def test_scale_factors_follow_pytorch(recompute):
    with redirect(backend="reference", file=io.StringIO()) as calls:
        interpolate(X, scale_factor=1.7, mode="bilinear", recompute_scale_factor=recompute)
    assert calls[0].error < 1e-6


def test_gradients_still_flow():
    x = X.clone().requires_grad_()
    with redirect(backend="reference", file=io.StringIO()):
        interpolate(x, scale_factor=2).sum().backward()
    assert x.grad.unique().tolist() == [4]


@pytest.mark.parametrize(
    ("x", "settings", "reason"),
    [
        (X, {"mode": "bicubic"}, "mode bicubic"),
        (X, {"mode": "bilinear", "antialias": True}, "antialias"),
        (X[None], {}, "its rank is 5"),
        (X.double(), {}, "DOUBLE"),
    ],
)
def test_a_call_that_we_cannot_serve_falls_back_and_is_listed(x, settings, reason):
    report = io.StringIO()
    with redirect(file=report):
        got = interpolate(x, scale_factor=2, **settings)
    assert torch.equal(got, interpolate(x, scale_factor=2, **settings))
    assert reason in report.getvalue().partition("Call 1 fell back to PyTorch")[2]
