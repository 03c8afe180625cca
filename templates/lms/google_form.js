// Paste this into a new project at script.google.com, and press Run. The log then shows the form's links.

const FORM = $form;

function makeAnswerForm() {
  // A second click must not split the class between two forms.
  const made = PropertiesService.getScriptProperties();
  const key = JSON.stringify(FORM);
  const id = made.getProperty("form") === key ? made.getProperty("id") : null;
  const form = id ? FormApp.openById(id) : newForm_();
  made.setProperties({ form: key, id: form.getId() });
  Logger.log("Give students this link: " + form.getPublishedUrl());
  Logger.log("Your own link: " + form.getEditUrl());
  Logger.log("There, check that Settings > Responses > Collect email addresses says Verified.");
}

function newForm_() {
  const form = FormApp.create(FORM.title);
  form.setDescription(
    "Copy the answers from your worksheet. Type an equation whole, a choice as its letter, and " +
      "'not meaningful' where that is your answer."
  );
  form.setCollectEmail(true);
  form.setPublishingSummary(false); // or students could read each other's answers
  for (const title of FORM.required) {
    form.addTextItem().setTitle(title).setRequired(true);
  }
  for (const title of FORM.parts) {
    (FORM.paragraphs.some((part) => part === title) ? form.addParagraphTextItem() : form.addTextItem()).setTitle(title);
  }
  return form;
}
