// A form that asks one question at a time. Its answers are read from `FormData`, under each item's name.
export { Questionnaire } from "./questionnaire/form.js";
export {
  QuestionnaireDescription,
  QuestionnaireError,
  QuestionnaireItem,
  QuestionnaireTitle,
} from "./questionnaire/item.js";
export {
  QuestionnaireChoice,
  QuestionnaireChoiceDescription,
  QuestionnaireChoices,
  QuestionnaireInput,
} from "./questionnaire/answers.js";
export {
  QuestionnaireActions,
  QuestionnaireNext,
  QuestionnairePrevious,
  QuestionnaireProgress,
  QuestionnaireSkip,
  QuestionnaireSubmit,
} from "./questionnaire/navigation.js";
