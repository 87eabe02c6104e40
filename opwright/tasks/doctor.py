"""invoke doctor."""

from invoke import Context

from opwright.errors import Error
from opwright.tasks import task


@task()
def doctor(_context: Context) -> None:
    """Print the versions of the tools, CANN and PyTorch, with what is missing and how to get it."""
    from opwright.doctor import examine

    items = examine()
    width = max(len(item.name) for item in items)
    for item in items:
        print(f"{item.name:{width}}  {item.version or 'not found'}")
        for line in item.advice.splitlines():
            print(f"{'':{width}}    {line}")
    if blocking := [item.name for item in items if item.required and item.advice]:
        raise Error(f"nothing can be built until this is fixed: {', '.join(blocking)}")
