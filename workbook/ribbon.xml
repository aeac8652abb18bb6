<?xml version="1.0" encoding="UTF-8"?>
<!-- Each button's id names its function in frpxl.hosts.excel.ribbon.BUTTONS. The supertips are also the Help page. -->
<customUI xmlns="http://schemas.microsoft.com/office/2006/01/customui">
  <ribbon>
    <tabs>
      <tab id="frpxl" label="FRP">
        <group id="estimates" label="Estimates">
          <button id="new_workbook" label="New workbook" size="large" imageMso="FileNew" onAction="FrpButton"
                  supertip="Opens a new workbook of estimates: the two papers' functions, their comparison charts and the test databases."/>
          <button id="fill_sheet" label="Fill sheet" size="large" imageMso="TableInsert" onAction="FrpButton"
                  supertip="Finds the table on this sheet by its headers, and adds result and status columns as plain values."/>
          <button id="compare" label="Compare" size="large" imageMso="ChartTypeXYScatterInsertGallery" onAction="FrpButton"
                  supertip="Scores every model against the tests in this workbook, in a new workbook with statistics and charts."/>
          <button id="retrain" label="Retrain" size="large" imageMso="Refresh" onAction="FrpButton"
                  supertip="Trains new models on the published tests and those in this workbook. Nothing changes until you accept them."/>
          <menu id="models" label="Models" size="large" imageMso="PropertySheet">
            <button id="see_models" label="See models" onAction="FrpButton"
                    supertip="Lists the shipped and retrained models, and says which are active."/>
            <button id="activate_model" label="Activate a model" onAction="FrpButton"
                    supertip="Makes a stored model the active one, and recalculates."/>
            <button id="roll_back" label="Roll back" onAction="FrpButton"
                    supertip="Undoes the latest activation, and recalculates."/>
          </menu>
          <menu id="reproduce" label="Reproduce" size="large" imageMso="ChartTypeColumnInsertGallery">
            <button id="reproduce_strain" label="The strain paper" onAction="FrpButton"
                    supertip="Reproduces the tables and figures of Nguyen et al. (2026), on the published tests or on yours, as a web page."/>
            <button id="reproduce_bond" label="The bond paper" onAction="FrpButton"
                    supertip="Reproduces the tables and figures of Kim et al. (2022), on its 855 tests or on yours, as a web page."/>
          </menu>
          <button id="get_databases" label="Get databases" size="large" imageMso="GetExternalDataFromWeb" onAction="FrpButton"
                  supertip="Downloads the published tests, and fills them into this workbook if it is a template without them."/>
        </group>
        <group id="design" label="Design">
          <button id="design_workbook" label="Design workbook" size="large" imageMso="FileNew" onAction="FrpButton"
                  supertip="Opens a new workbook for the design of columns, beams and anchorages."/>
          <button id="fill_schedule" label="Fill schedule" size="large" imageMso="TableInsert" onAction="FrpButton"
                  supertip="The same as Fill sheet: adds each member's plies, utilisation and status to the table on this sheet."/>
          <button id="fill_with_forces" label="Fill with forces" size="large" imageMso="ImportExcel" onAction="FrpButton"
                  supertip="Designs this sheet's columns for the load combinations in an export of ETABS or SAP2000, joined by mark."/>
          <button id="report" label="Report" size="large" imageMso="FileSaveAsPdfOrXps" onAction="FrpButton"
                  supertip="Saves this workbook's calculations for a checker who has no add-in: a PDF to sign, and a workbook of plain, live formulas."/>
        </group>
        <group id="support" label="Support">
          <button id="freeze_values" label="Freeze values" size="large" imageMso="PasteValues" onAction="FrpButton"
                  supertip="Saves a copy with values in place of formulas, which opens with no add-in. This workbook is not changed."/>
          <button id="self_test" label="Self-test" size="large" imageMso="AcceptInvitation" onAction="FrpButton"
                  supertip="Calculates every function and both workbooks, and checks each answer against Python's. It can save a report."/>
          <button id="help" label="Help" size="large" imageMso="Help" onAction="FrpButton"
                  supertip="Lists the buttons and the functions."/>
        </group>
      </tab>
    </tabs>
  </ribbon>
</customUI>
