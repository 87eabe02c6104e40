"""Compares an OpDef with the product and parameter tables of its README."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from opwright import socs
from opwright.opscv import layout, pages
from opwright.opscv.check.finding import Finding
from opwright.opscv.opdef import OpDef, Param, Place
from opwright.opscv.pages import Cell, Parameter


def check_readme(opdef: OpDef, path: Path, served_elsewhere: Collection[str]) -> Iterator[Finding]:
    """`served_elsewhere` holds the dtypes that the operator's aclnn or AI CPU code names."""
    if not path.is_file():
        yield Finding("readme-absent", "", "there is no README", Place(path), opdef.place)
        return
    page = _Readme(opdef, path, layout.read_text(path), served_elsewhere)
    yield from page.check_products()
    yield from page.check_parameters()


def match_rows(opdef: OpDef, table: Sequence[Parameter]) -> Iterator[tuple[Parameter, list[Param]]]:
    """Each row with the tensor that it describes, once for each SoC: by name, or else by position."""
    attrs = {attr.name for attr in opdef.attrs}  # Some pages list them as inputs.
    for is_output in (False, True):
        rows = [row for row in table if row.is_output == is_output and row.name not in attrs]
        tensors: dict[str, list[Param]] = {}
        for config in opdef.configs.values():
            for param in config.outputs if is_output else config.inputs:
                tensors.setdefault(param.name, []).append(param)
        unclaimed = [None if any(row.name == name for row in rows) else name for name in tensors]
        for index, row in enumerate(rows):
            name = row.name if row.name in tensors else unclaimed[index] if index < len(unclaimed) else None
            if name:
                yield row, tensors[name]


@dataclass(frozen=True)
class _Readme:
    opdef: OpDef
    path: Path
    text: str
    served_elsewhere: Collection[str]

    def place(self, cell: Cell) -> Place:
        return Place(self.path, layout.line_at(self.text, cell.start))

    def check_products(self) -> Iterator[Finding]:
        products = pages.products(self.text)
        for product in products:
            config, place = self.opdef.configs.get(product.soc), self.place(product.mark)
            if config and not product.supported:
                message = f"{product.soc} is marked unsupported, but the OpDef configures it"
                yield Finding("readme-product", product.soc, message, place, config.place)
            elif product.supported and not config:
                message = f"{product.soc} is ticked with no kernel here; another operator may serve it"
                yield Finding("readme-extra-product", product.soc, message, place, self.opdef.place)
        for soc, config in self.opdef.configs.items():
            if soc in socs.SOCS and socs.SOCS[soc].product and all(product.soc != soc for product in products):
                place = self.place(products[-1].mark) if products else Place(self.path)
                yield Finding("readme-no-product", soc, f"the product table has no row for {soc}", place, config.place)

    def check_parameters(self) -> Iterator[Finding]:
        names = {param.name for config in self.opdef.configs.values() for param in config.tensors}
        table = pages.main_table(self.text, names)
        if not table:
            message = "there is no parameter table with 参数名, 输入/输出 and 数据类型"
            yield Finding("readme-absent", "parameters", message, Place(self.path), self.opdef.place)
            return
        described = set()
        for row, params in match_rows(self.opdef, table):
            described.add(params[0].name)
            if row.name != params[0].name:
                yield self.renamed(row, params[0])
            if listed := pages.listed_dtypes(row, table):
                yield from self.check_dtypes(row, listed, params)
        for name in sorted(names - described):
            param = next(p for config in self.opdef.configs.values() for p in config.tensors if p.name == name)
            message = f"the parameter table has no tensor {name}"
            yield Finding("readme-name", name, message, self.place(table[0].name_cell), param.place())

    def renamed(self, row: Parameter, param: Param) -> Finding:
        """Another name is harmless, unless the OpDef gives that name to a different tensor."""
        place, kind = self.place(row.name_cell), "output" if row.is_output else "input"
        for config in self.opdef.configs.values():
            for other in (other for other in config.tensors if other.name == row.name):
                names = ", ".join(tensor.name for tensor in config.tensors)
                message = f"{row.name} is an {kind} here, but not in the OpDef, whose tensors are {names}"
                return Finding("readme-tensor", row.name, message, place, other.place())
        return Finding("readme-name", param.name, f"the {kind} {param.name} is called {row.name}", place, param.place())

    def check_dtypes(self, row: Parameter, listed: Sequence[str], params: Sequence[Param]) -> Iterator[Finding]:
        name, place = params[0].name, self.place(row.dtype_cell)
        declared = {dtype: param for param in reversed(params) for dtype in param.dtypes}
        for dtype, param in declared.items():
            if dtype not in listed:
                message = f"{row.name} omits {pages.spelling(dtype)}, which the OpDef declares"
                yield Finding("readme-dtype", f"{name} omits {dtype}", message, place, param.place("DataType"))
        for dtype in (dtype for dtype in listed if dtype not in declared):
            message = f"{row.name} lists {pages.spelling(dtype)}, which the OpDef does not declare"
            rule = "readme-dtype"
            if dtype in self.served_elsewhere:
                rule, message = "readme-extra-dtype", f"{message}; the aclnn or AI CPU code names it"
            yield Finding(rule, f"{name} lists {dtype}", message, place, params[0].place("DataType"))
