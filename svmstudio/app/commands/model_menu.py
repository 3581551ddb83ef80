"""The Model menu."""

from collections.abc import Iterator
from functools import partial

from svmstudio.app.actions import Action, Entry
from svmstudio.app.model_edits import CUSTOM, LOSS_TIP, LOSS_TITLES, SWITCHES, ModelEdits, Switch
from svmstudio.kernels import KERNELS
from svmstudio.solver import Loss


def entries(edits: ModelEdits) -> Iterator[Entry]:
    def kernel_action(number: int, name: str) -> Action:
        run = partial(edits.choose_kernel, name)
        title = "Custom Kernel…" if name == CUSTOM else f"{KERNELS[name].title} Kernel"
        return Action(
            f"kernel_{name}",
            "Model",
            title,
            run,
            f"Ctrl+{number}",
            checked=lambda: edits.kind == name,
        )

    def loss_action(loss: Loss) -> Action:
        return Action(
            f"loss_{loss}",
            "Model",
            f"{LOSS_TITLES[loss].title()} Loss",
            partial(edits.choose_loss, loss),
            tip=LOSS_TIP,
            section=2,
            enabled=lambda: not edits.model.hard_margin,
            checked=lambda: edits.model.loss == loss,
        )

    def switch_action(switch: Switch) -> Action:
        run = partial(edits.toggle, switch)
        return Action(
            switch.name,
            "Model",
            switch.title,
            run,
            tip=switch.tip,
            section=3,
            checked=lambda: switch.is_on(edits.model),
        )

    yield from (kernel_action(number, name) for number, name in enumerate([*KERNELS, CUSTOM], 1))
    yield Action("double_cost", "Model", "&Double C", partial(edits.scale_cost, 2), "]", section=1)
    yield Action("halve_cost", "Model", "&Halve C", partial(edits.scale_cost, 0.5), "[", section=1)
    yield from map(loss_action, LOSS_TITLES)
    yield from map(switch_action, SWITCHES)
