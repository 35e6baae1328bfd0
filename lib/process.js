import { process } from './internal/process/object.js';

export default process;
