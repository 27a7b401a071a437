"""The examples in the Raster menu."""

from spectracover.scripts.build_zip import ROOT


def test_the_menu_opens_each_example_in_the_modeler_and_goes_with_the_plugin(user):
    from processing.modeler.ModelerDialog import ModelerDialog

    opened = []
    for action in user.plugin.examples.actions()[2:]:  # after the scene and a heading
        action.trigger()
        dialog = ModelerDialog.dlgs[-1]
        assert dialog.model().childAlgorithms() and not dialog.model().sourceFilePath()
        opened.append(dialog.model().name())
        dialog.close()
    assert len(set(opened)) == len(list(ROOT.glob("resources/models/*.model3")))
    user.plugin.unload()
    assert user.iface.rasterMenu().actions() == []
