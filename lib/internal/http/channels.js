import diagnostics from '../../diagnostics_channel.js';

export const serverRequestStart = diagnostics.channel('http.server.request.start');
export const serverResponseCreated = diagnostics.channel('http.server.response.created');
export const serverResponseFinish = diagnostics.channel('http.server.response.finish');
export const clientRequestCreated = diagnostics.channel('http.client.request.created');
export const clientRequestStart = diagnostics.channel('http.client.request.start');
export const clientRequestError = diagnostics.channel('http.client.request.error');
export const clientResponseFinish = diagnostics.channel('http.client.response.finish');
